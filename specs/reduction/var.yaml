op: Var
doc: The variance along the axes, with correction taken off the count. NaN if none is left.
inputs: [x]
scalars: {correction: 0}
python: {axis: all, method: true}
aliases: {numpy: [var], keywords: {ddof: correction}}
eager: >
  np.sum((x - np.sum(x, -1, np.result_type(x, np.float64), keepdims=True) / x.shape[-1]) ** 2,
    -1, keepdims=True) / np.where(x.shape[-1] > correction, x.shape[-1] - correction, np.nan)
expr: shrunk_var(x, correction) / row_headroom(x) / row_headroom(x)
gradient: {x: grad * 2 * (x - row_mean(x)) / (row_length - correction)}
domain: {x: [-100, 100], correction: [0, 1]}
accuracy: {rtol: 1e-5}
