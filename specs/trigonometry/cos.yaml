op: Cos
doc: Cosine of an angle in radians.
inputs: [x]
aliases: {numpy: [cos], torch: [cos]}
eager: np.cos(x)
expr: circular(x, "cos")
gradient: {x: -grad * sin(x)}
complex:
  expr: cosh((-x.imag, x.real))
  accuracy: {ulp: 7}
accuracy: {ulp: 3}
