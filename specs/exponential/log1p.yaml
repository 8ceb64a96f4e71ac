op: Log1p
doc: log(1 + x), accurate for small x too.
inputs: [x]
aliases: {numpy: [log1p], scipy: [special.log1p], torch: [log1p]}
eager: np.log1p(x)
let:
  total: 1 + x
  lost: x - (total - 1)
  # The test keeps out the NaN that a total of 0 or inf would give.
  correction: where(abs(lost) > 0, lost / total, 0)
expr: copysign(log(total) + correction, x)
gradient: {x: grad / (1 + x)}
complex:
  # NumPy's own loses the digits of a small x.
  eager: >
    np.stack([
      np.where(np.abs(x) < 0.5, np.log1p(x.real * (2 + x.real) + x.imag**2) / 2, np.log(np.abs(1 + x))),
      np.arctan2(x.imag, 1 + x.real)], -1).view(x.dtype)[..., 0]
  let:
    near: 0.5 * log1p(mul_add(x.real, 2 + x.real, x.imag * x.imag))
    real: where(larger_size(x.real, x.imag) < 0.4, near, log_hypot(1 + x.real, x.imag))
  expr: (real, atan2(x.imag, 1 + x.real))
  accuracy: {ulp: 6}
accuracy: {ulp: 3}
