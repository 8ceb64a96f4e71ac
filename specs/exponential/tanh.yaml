op: Tanh
doc: Hyperbolic tangent.
inputs: [x]
aliases: {numpy: [tanh], torch: [tanh]}
eager: np.tanh(x)
let:
  size: abs(x)
  square: x * x
  single: >
    polynomial(square, -0.33333316, 0.1333272, -0.053894535, 0.021457793, -0.0076658125,
    0.0017417567)
  double: >
    polynomial(square, -0.3333333333333327, 0.13333333333324343, -0.05396825396377886,
    0.02186948842393919, -0.008863233867026175, 0.003592112151032815,
    -0.001455731379366798, 0.0005895600388472752, -0.00023762147022142542,
    9.344524482029007e-05, -3.361951086968789e-05, 9.493960142176498e-06,
    -1.4861017531988329e-06)
  far: 1 - 2 / (exp(size + size) + 1)
expr:
  float32: copysign(where(size < 0.75, mul_add(size * square, single, size), far), x)
  float64: copysign(where(size < 0.75, mul_add(size * square, double, size), far), x)
# 1 - out * out would lose the tails.
gradient:
  x: grad * 4 * sigmoid_slope(2 * x)
complex:
  # Kahan's formula.
  let:
    slope: tan(x.imag)
    growth: sinh(x.real)
    weight: 1 + slope * slope
    whole: 1 + weight * growth * growth
    is_flat: (abs(x.real) > by_precision(10, 22)) & (isfinite(x.imag) | isinf(x.real))
    real: where(is_flat, copysign(1, x.real), weight * cosh(x.real) * growth / whole)
    tail: where(isinf(x.real), copysign(0, x.imag), 4 * slope / weight * exp(-2 * abs(x.real)))
    imag: where(is_flat, tail, slope / whole)
  expr: (where(x.real == 0, x.real, real), where(x.imag == 0, x.imag, imag))
  # At an infinity, the array API standard gives the zero another sign than C does.
  eager: >
    np.where(np.isinf(x.real) & (np.signbit((z := np.tanh(x)).imag) != np.signbit(x.imag)),
      z.conj(), z)
  accuracy: {ulp: 14}
accuracy: {ulp: 2}
