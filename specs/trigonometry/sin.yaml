op: Sin
doc: Sine of an angle in radians.
inputs: [x]
aliases: {numpy: [sin], torch: [sin]}
eager: np.sin(x)
expr: where(x == 0, x, circular(x, "sin"))
gradient: {x: grad * cos(x)}
complex:
  let:
    turned: sinh((x.imag, x.real))
  expr: (turned.imag, turned.real)
  accuracy: {ulp: 7}
accuracy: {ulp: 3}
