op: Softmax
doc: exp(x), scaled so that it sums to one along the axis.
inputs: [x]
python: {axis: last}
aliases: {torch: [softmax], scipy: [special.softmax], overridable: [scipy]}
eager: >
  (weight := np.exp(x - np.max(x, -1, keepdims=True, initial=-np.inf)))
  / np.sum(weight, -1, np.float64, keepdims=True)
let:
  weight: softmax_weight(x - row_max(x))
expr: weight * (1 / row_sum(weight))
gradient: {x: out * (grad - row_sum(grad * out))}
domain: {x: [-40, 40]}
accuracy: {rtol: 1e-5, atol: 1e-36}
