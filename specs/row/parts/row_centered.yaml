op: RowCentered
doc: x less roughly its row's mean, times row_headroom(x).
internal: true
inputs: [x]
eager: x - np.sum(x, -1, np.float64, keepdims=True) / x.shape[-1]
let:
  headroom: row_headroom(x)
  mean: row_mean(x * 9.094947017729282e-13) * (1099511627776 * headroom)
expr: mul_add(x, headroom, -mean)
domain: {x: [-100, 100]}
accuracy: {rtol: 1e-5, atol: 1e-4}
