op: Hypot
doc: sqrt(a * a + b * b), with no overflow or underflow on the way.
inputs: [a, b]
aliases: {numpy: [hypot], torch: [hypot]}
eager: np.hypot(a, b)
let:
  size: larger_size(a, b)
  # Powers of two: 2**-70 and 2**90, or in float64 2**-600 and 2**600.
  scale: >
    where(size > by_precision(1e18, 1e150), by_precision(8.470329472543003e-22, 2.409919865102884e-181),
    where(size < by_precision(1e-18, 1e-150), by_precision(1.2379400392853803e27, 4.149515568880993e180), 1))
  x: a * scale
  y: b * scale
  length: sqrt(mul_add(x, x, y * y))
expr: where(isinf(a) | isinf(b), inf, length / scale)
gradient:
  a: where(length == 0, 0, grad * (x / length))
  b: where(length == 0, 0, grad * (y / length))
accuracy: {ulp: 2}
