op: VectorNorm
doc: The square root of the sum of squares along the axes.
inputs: [x]
python: {axis: all}
aliases: {numpy: [linalg.norm, linalg.vector_norm]}
eager: np.sqrt(lf.sum((x / (unit := lf.row_unit(x))) ** 2)) * unit
let:
  squares: row_squares(x)
  root: sqrt(squares.total)
expr: root / squares.scale
gradient:
  x: where(root == 0, 0, grad * (x * squares.scale / root))
domain: {x: [-100, 100]}
accuracy: {rtol: 1e-5}
