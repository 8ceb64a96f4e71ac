op: Sigmoid
doc: The logistic function, 1 / (1 + exp(-x)).
inputs: [x]
aliases: {scipy: [special.expit], torch: [sigmoid]}
eager: np.exp(np.minimum(x, 0)) / (1 + np.exp(-np.abs(x)))
let:
  # Never overflows, so the negative tail runs on into the subnormals.
  tail: decay(x)
expr: tame_quotient(where(x < 0, tail, 1), 1 + tail)
gradient: {x: grad * sigmoid_slope(x)}
accuracy: {ulp: 4}
