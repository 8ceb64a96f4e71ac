op: Sinh
doc: Hyperbolic sine.
inputs: [x]
aliases: {numpy: [sinh], torch: [sinh]}
eager: np.sinh(x)
let:
  size: abs(x)
  square: x * x
  single: polynomial(square, 0.16666716, 0.008330273, 0.0002037294)
  double: >
    polynomial(square, 0.16666666666666669, 0.008333333333332912, 0.0001984126984159368,
    2.755731910654735e-06, 2.505213105512649e-08, 1.6056652833354513e-10,
    7.776853435140931e-13)
  half: half_exp(size)
  far: half - 0.25 / half
expr:
  float32: copysign(where(size < 1, mul_add(size * square, single, size), far), x)
  float64: copysign(where(size < 1, mul_add(size * square, double, size), far), x)
gradient: {x: grad * cosh(x)}
complex:
  let:
    turn: where(isinf(x.real) & ~isfinite(x.imag), sign(x.real), cos(x.imag))
  expr: (sinh_times(x.real, turn), cosh_times(x.real, sin(x.imag)))
  accuracy: {ulp: 7}
accuracy: {ulp: 3}
