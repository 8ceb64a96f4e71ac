op: LogNdtr
doc: The logarithm of the standard normal distribution function, accurate far into both tails.
inputs: [x]
aliases: {scipy: [special.log_ndtr], overridable: [scipy]}
eager: np.where(x < 0, np.log(lf.scaled_tail(np.abs(x))) - x * (x / 2), np.log1p(-lf.ndtr(-x)))
expr: where(x < 0, log(scaled_tail(abs(x))) - 0.5 * x * x, log1p(-ndtr(-x)))
gradient:
  x: grad * 0.3989422804014327 * where(x < 0, 1 / scaled_tail(abs(x)), exp(-0.5 * x * x) / ndtr(x))
accuracy: {ulp: 10}
