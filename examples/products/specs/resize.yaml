op: Resize
doc: An image at another size, by bilinear interpolation with its corners kept.
inputs: [{name: x, outside: 0}]
scalars: {height: {type: int}, width: {type: int}}
axes: {x: [u, v], out: [i, j]}
sizes: {i: height, j: width, r: 2, s: 2}
requires: [height > 1, width > 1, size(u) > 0, size(v) > 0]
eager: |
  rows, columns = x.shape[-2:]
  down = 1 - np.abs(np.linspace(0, rows - 1, height)[:, None] - np.arange(rows))
  across = 1 - np.abs(np.linspace(0, columns - 1, width)[:, None] - np.arange(columns))
  return np.maximum(down, 0) @ x @ np.maximum(across, 0).T
let:
  y: i * (size(u) - 1) / (height - 1)
  z: j * (size(v) - 1) / (width - 1)
  row: floor(y) + r
  col: floor(z) + s
expr: sum((1 - abs(y - row)) * (1 - abs(z - col)) * x[row, col], over=(r, s))
domain: {x: [1, 2], height: [2, 40], width: [2, 40]}
accuracy: {rtol: 1e-4}
