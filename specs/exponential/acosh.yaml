op: Acosh
doc: Inverse hyperbolic cosine.
inputs: [x]
aliases: {numpy: [arccosh], torch: [acosh, arccosh]}
eager: np.arccosh(x)
let:
  past: x - 1
  is_large: x > 1e9
  angle: log1p(where(is_large, past, past + sqrt(past * (x + 1))))
expr: where(x < 1, nan, angle + where(is_large, 0.6931471805599453, 0))
gradient: {x: grad * rsqrt(x - 1) * rsqrt(x + 1)}
complex:
  expr: (abs(acos(x).imag), copysign(acos(x).real, x.imag))
  accuracy: {ulp: 10}
accuracy: {ulp: 4}
