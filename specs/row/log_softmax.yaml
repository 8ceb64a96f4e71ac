op: LogSoftmax
doc: The logarithm of softmax(x), with no overflow and no loss in the tail.
inputs: [x]
python: {axis: last}
aliases: {torch: [log_softmax]}
eager: >
  (shifted := x - np.max(x, -1, keepdims=True, initial=-np.inf))
  - np.log(np.sum(np.exp(shifted), -1, keepdims=True))
let:
  shifted: x - row_max(x)
expr: shifted - log(row_sum(exp(shifted)))
gradient: {x: grad - softmax(x) * row_sum(grad)}
domain: {x: [-1e4, 1e4]}
accuracy: {rtol: 1e-5, atol: 1e-6}
