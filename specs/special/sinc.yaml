op: Sinc
doc: sin(pi * x) / (pi * x), which is 1 at 0.
inputs: [x]
aliases: {numpy: [sinc], torch: [sinc], overridable: [numpy, torch]}
eager: np.sinc(x)
let:
  # Near 0 the slope's two terms cancel, so it is Taylor's series there.
  near: pi * where(abs(x) < 0.15, x, 0)
  far: where(abs(x) < 0.15, 1, x)
  series: >-
    polynomial(near * near, -0.3333333333333333, 0.03333333333333333, -0.0011904761904761906,
    2.2045855379188714e-05, -2.505210838544172e-07, 1.9270852604185937e-09, -1.0706029224547743e-11)
expr: where(x == 0, 1, sin(pi * x) / (pi * x))
gradient: {x: "grad * where(abs(x) < 0.15, pi * near * series, (cos(pi * far) - out) / far)"}
complex:
  let: {y: "(pi * x.real, pi * x.imag)", quotient: sin(y) / y, is_zero: (x.real == 0) & (x.imag == 0)}
  # Near a root, rounding would decide the sign of an imaginary zero. Adding 0 makes it positive.
  expr: (where(is_zero, 1, quotient.real), where(is_zero, 0, quotient.imag + 0))
  eager: np.sinc(x) + 0j
  domain: {x: [-5, 5]}
  accuracy: {rtol: 4e-6, atol: 2e-7}
domain: {x: [-1e30, 1e30]}
accuracy: {atol: 2.5e-7}
