op: ConvolveGroups
doc: For each group of channels, the sum of each window of x times each filter, plus a bias.
internal: true
inputs: [{name: x, outside: 0}, w, {name: bias, default: 0}]
scalars:
  # The windows: how many, how far apart, where the first starts, and how far apart their elements are.
  rows: {type: int}
  columns: {type: int}
  down: {type: int}
  right: {type: int}
  top: {type: int}
  left: {type: int}
  row_gap: {type: int}
  column_gap: {type: int}
types: [int, float]
axes: {x: [g, c, u, v], w: [g, o, c, r, s], bias: [g, o], out: [g, o, i, j]}
sizes: {i: rows, j: columns}
eager: |
  u = np.arange(rows)[:, None] * down + np.arange(w.shape[-2]) * row_gap - top
  v = np.arange(columns)[:, None] * right + np.arange(w.shape[-1]) * column_gap - left
  u = np.where((u >= 0) & (u < x.shape[-2]), u, -1)[:, None, :, None]
  v = np.where((v >= 0) & (v < x.shape[-1]), v, -1)[:, None, :]
  windows = np.pad(x, [(0, 0)] * (x.ndim - 2) + [(0, 1)] * 2)[..., u, v]
  return np.einsum("...gcijrs,...gocrs->...goij", windows, w) + bias[..., None, None]
let:
  window: x[g, c, i * down + r * row_gap - top, j * right + s * column_gap - left]
# With the channels innermost, a tile reads long runs of an image whose channels come last.
expr: sum(window * w, over=(r, s, c)) + bias
domain: {x: [0, 10], w: [0, 10], bias: [0, 10]}
accuracy: {rtol: 1e-5}
