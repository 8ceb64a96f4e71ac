op: Softplus
doc: log(1 + exp(x)), a smooth ReLU.
inputs: [x]
eager: np.maximum(x, 0) + np.log1p(np.exp(-np.abs(x)))
let:
  tail: decay(x)
  # Past √2, halve 1 + tail and add ln 2.
  is_large: tail > 0.4142
  curve: log1p_near_zero(where(is_large, mul_add(tail, 0.5, -0.5), tail))
expr: where(x < 0, 0, x) + (curve + where(is_large, 0.6931471805599453, 0))
gradient: {x: grad * sigmoid(x)}
accuracy: {ulp: 3}
