op: Ndtr
doc: The standard normal distribution function.
inputs: [x]
aliases: {scipy: [special.ndtr], overridable: [scipy]}
eager: np.vectorize(math.erfc, otypes=[float])(-x / math.sqrt(2)) / 2
let:
  a: where(abs(x) > 39, 39, abs(x))
  tail: scaled_tail(a) * exp_of_sum(-0.5 * a * a, product_error(-0.5 * a, a))
expr: where(a < 0.5, 0.5 + 0.5 * erf(x * 0.7071067811865476), where(x < 0, tail, 1 - tail))
gradient: {x: grad * 0.3989422804014327 * exp(-0.5 * x * x)}
accuracy: {ulp: 8}
