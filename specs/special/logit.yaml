op: Logit
doc: log(x / (1 - x)), the inverse of the sigmoid.
inputs: [x]
aliases: {scipy: [special.logit], overridable: [scipy]}
eager: np.where(x < 0.25, np.log(x) - np.log1p(-x), np.log1p((2 * x - 1) / (1 - x)))
expr: where(x < 0.25, log(x / (1 - x)), 2 * atanh(2 * x - 1))
gradient: {x: grad / (x * (1 - x))}
accuracy: {ulp: 5}
