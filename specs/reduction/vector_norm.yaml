op: VectorNorm
doc: The square root of the sum of squares along the axes.
inputs: [x]
python: {axis: all}
aliases: {numpy: [linalg.norm, linalg.vector_norm]}
eager: np.sqrt(np.sum(x * x, -1, keepdims=True))
expr: sqrt(row_sum(x * x))
gradient:
  x: where(out == 0, 0, grad * (x / out))
domain: {x: [-100, 100]}
accuracy: {rtol: 1e-5}
