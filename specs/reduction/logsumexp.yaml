op: LogSumExp
doc: The logarithm of the sum of exp(x) along the axes, with no overflow.
inputs: [x]
python: {axis: all}
aliases: {numpy: [logaddexp.reduce], scipy: [special.logsumexp], overridable: [numpy, scipy]}
eager: np.logaddexp.reduce(x, -1, keepdims=True, initial=-np.inf)
let: {totals: "softmax_totals(x, 0)"}
expr: where(isinf(totals.peak), totals.peak, totals.peak + log(totals.total))
domain: {x: [-1e4, 1e4]}
accuracy: {rtol: 1e-5, atol: 1e-6}
