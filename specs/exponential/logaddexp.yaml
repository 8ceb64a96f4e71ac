op: LogAddExp
doc: log(exp(a) + exp(b)), with no overflow.
inputs: [a, b]
aliases: {numpy: [logaddexp], torch: [logaddexp]}
eager: np.logaddexp(a, b)
# Two equal infinities have no difference.
expr: maximum(a, b) + softplus(where(a == b, 0, -abs(a - b)))
gradient:
  a: grad * sigmoid(where((a == b) & isinf(a), 0, a - b))
  b: grad * sigmoid(where((a == b) & isinf(a), 0, b - a))
# Where the result is near zero, its two terms cancel.
accuracy: {ulp: 2, atol: 3e-7}
