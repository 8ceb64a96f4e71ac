op: WindowMax
doc: The greatest value in each window of x, or NaN if it holds one.
internal: true
inputs: [{name: x, outside: -inf}]
scalars:
  height: {type: int}
  width: {type: int}
  # The windows: how many, how far apart, where the first starts, and how far apart their elements are.
  rows: {type: int}
  columns: {type: int}
  down: {type: int}
  right: {type: int}
  top: {type: int}
  left: {type: int}
  row_gap: {type: int}
  column_gap: {type: int}
axes: {x: [u, v], out: [i, j]}
sizes: {i: rows, j: columns, r: height, s: width}
requires: [height >= 1, width >= 1]
types: [int, float]
eager: |
  u = np.arange(rows)[:, None] * down + np.arange(height) * row_gap - top
  v = np.arange(columns)[:, None] * right + np.arange(width) * column_gap - left
  u = np.where((u >= 0) & (u < x.shape[-2]), u, -1)[:, None, :, None]
  v = np.where((v >= 0) & (v < x.shape[-1]), v, -1)[:, None, :]
  lowest = -np.inf if x.dtype.kind == "f" else np.iinfo(x.dtype).min
  padded = np.pad(x, [(0, 0)] * (x.ndim - 2) + [(0, 1)] * 2, constant_values=lowest)
  return padded[..., u, v].max((-2, -1), initial=lowest)
expr: first_max(x[i * down + r * row_gap - top, j * right + s * column_gap - left], over=(r, s))
accuracy: {ulp: 0}
