op: WindowMean
doc: The sum of each window of x, over the count for its row times that for its column.
internal: true
inputs: [{name: x, outside: 0}, {name: row_count, type: int}, {name: column_count, type: int}]
scalars:
  height: {type: int}
  width: {type: int}
  down: {type: int}
  right: {type: int}
  top: {type: int}
  left: {type: int}
axes: {x: [u, v], row_count: [i], column_count: [j], out: [i, j]}
sizes: {r: height, s: width}
eager: |
  u = np.arange(row_count.shape[-1])[:, None] * down + np.arange(height) - top
  v = np.arange(column_count.shape[-1])[:, None] * right + np.arange(width) - left
  u = np.where((u >= 0) & (u < x.shape[-2]), u, -1)[:, None, :, None]
  v = np.where((v >= 0) & (v < x.shape[-1]), v, -1)[:, None, :]
  windows = np.pad(x, [(0, 0)] * (x.ndim - 2) + [(0, 1)] * 2)[..., u, v]
  return windows.sum((-2, -1)) / (row_count[..., None] * column_count[..., None, :])
expr: >
  sum(x[i * down + r - top, j * right + s - left], over=(r, s)) / (row_count * column_count)
domain: {x: [0, 10], row_count: [1, 9], column_count: [1, 9]}
accuracy: {rtol: 1e-5}
