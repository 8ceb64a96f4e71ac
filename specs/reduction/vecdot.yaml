op: VecDot
doc: The sum of conj(x1) * x2 along an axis. It is a kernel, and no external call.
inputs: [x1, x2]
types: [bool, int, float, complex]
python: {axis: last}
rows: {contracts: true}
aliases: {numpy: [vecdot], overridable: [numpy]}
eager: >
  np.any(x1 & x2, -1, keepdims=True) if x1.dtype == bool else lf.row_sum(x1.conj() * x2)
expr: row_sum(conj(x1) * x2)
complex:
  domain: {x1: [1, 2], x2: [1, 2]}
domain: {x1: [0, 100], x2: [0, 100]}
accuracy: {rtol: 1e-5}
