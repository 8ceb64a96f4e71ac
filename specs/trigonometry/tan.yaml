op: Tan
doc: Tangent of an angle in radians.
inputs: [x]
aliases: {numpy: [tan], torch: [tan]}
eager: np.tan(x)
expr: where(x == 0, x, circular(x, "tan"))
gradient: {x: grad * (1 + out * out)}
complex:
  # With the sign of a zero as in tanh.
  eager: >
    np.where(np.isinf(x.imag) & (np.signbit((z := np.tan(x)).real) != np.signbit(x.real)),
      -z.conj(), z)
  let:
    turned: tanh((x.imag, x.real))
  expr: (turned.imag, turned.real)
  accuracy: {ulp: 14}
accuracy: {ulp: 4}
