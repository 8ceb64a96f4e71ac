op: ScaledCumSum
doc: cumsum(x * 2**n) / divisor, where only the quotient need be in range.
internal: true
inputs: [x, n, divisor]
eager: np.cumsum(x * np.exp2(np.asarray(n, np.longdouble)), -1) / divisor
let:
  # Of three sums, the one that is scaled up furthest without overflowing has the most digits.
  span: by_precision(170, 1200)
  lifted: cumsum(times_exp2(x, n + span))
  plain: cumsum(times_exp2(x, n))
  shrunk: cumsum(times_exp2(x, n - span))
  total: where(isfinite(lifted), lifted, where(isfinite(plain), plain, shrunk))
  lift: where(isfinite(lifted), span, where(isfinite(plain), 0, -span))
  # The divisor is taken apart too, and its significand doubled so that it is over 1.
  power: lift + exponent(abs(divisor)) - 1
expr: times_exp2(total / copysign(2 * significand(abs(divisor)), divisor), -power)
