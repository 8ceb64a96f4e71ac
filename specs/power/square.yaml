op: Square
doc: x times itself.
inputs: [x]
types: [int, float, complex]
aliases: {numpy: [square], torch: [square]}
eager: x * x
expr: x * x
complex:
  numpy: (mul_add(x.real, x.real, -(x.imag * x.imag)), mul_add(x.real, x.imag, x.imag * x.real))
  domain: {x: [-1e18, 1e18]}
  accuracy: {ulp: 3}
accuracy: {ulp: 0.5}
