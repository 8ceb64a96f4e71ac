op: LogHypot
doc: log(hypot(a, b)), accurate near the unit circle and at both ends of the range.
internal: true
inputs: [a, b]
eager: np.log(np.asarray(a, np.clongdouble) + 1j * b).real
let:
  size: larger_size(a, b)
  other: where(abs(a) > abs(b), b, a)
  near: 0.5 * log1p(mul_add(size - 1, size + 1, other * other))
  # In steps of 2**60.
  steps: where(size > 1e30, 1, where(size < 1e-30, -1, 0))
  scale: table(steps + 1, 1152921504606846976, 1, 8.673617379884035e-19)
  far: mul_add(steps, 41.58883083359672, log(hypot(a * scale, b * scale)))
expr: where((size > 0.6) & (size < 2), near, far)
