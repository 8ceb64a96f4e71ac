op: Asinh
doc: Inverse hyperbolic sine.
inputs: [x]
aliases: {numpy: [arcsinh], torch: [asinh, arcsinh]}
eager: np.arcsinh(x)
let:
  size: abs(x)
  is_large: size > 1e9
  # There it is log(2 size), which is log1p(size) and this.
  tail: 0.6931471805599453 - 1 / size
  excess: size + x * x / (1 + sqrt(1 + x * x))
expr: copysign(log1p(where(is_large, size, excess)) + where(is_large, tail, 0), x)
gradient:
  x: grad / hypot(x, 1)
complex:
  let:
    turned: asin((x.imag, x.real))
  expr: (turned.imag, turned.real)
  accuracy: {ulp: 10}
accuracy: {ulp: 4}
