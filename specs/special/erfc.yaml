op: Erfc
doc: 1 - erf(x), accurate for large x too.
inputs: [x]
aliases: {scipy: [special.erfc], torch: [erfc], overridable: [scipy, torch]}
eager: np.vectorize(math.erfc, otypes=[float])(x)
let:
  a: where(abs(x) > 28, 28, abs(x))
  tail: 2 * scaled_tail(a * 1.4142135623730951) * exp_of_sum(-a * a, product_error(-a, a))
expr: where(abs(x) < 0.5, 1 - erf(x), where(x < 0, 2 - tail, tail))
gradient: {x: grad * -1.1283791670955126 * exp(-x * x)}
accuracy: {ulp: 8}
