op: Std
doc: The standard deviation along the axes, with correction taken off the count.
inputs: [x]
scalars: {correction: 0}
python: {axis: all, method: true}
aliases: {numpy: [std], keywords: {ddof: correction}}
eager: >
  np.sqrt(np.sum((x - np.sum(x, -1, np.result_type(x, np.float64), keepdims=True) / x.shape[-1]) ** 2,
    -1, keepdims=True) / np.where(x.shape[-1] > correction, x.shape[-1] - correction, np.nan))
expr: sqrt(shrunk_var(x, correction)) / row_headroom(x)
gradient:
  x: where(out == 0, 0, grad * (x - row_mean(x)) / out / (row_length - correction))
domain: {x: [-100, 100], correction: [0, 1]}
accuracy: {rtol: 1e-5}
