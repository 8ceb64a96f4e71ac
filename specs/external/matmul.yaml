op: MatMul
doc: The matrix product over the last two axes, as in NumPy. A 1-d operand is a vector.
inputs: [a, b]
types: [bool, int, float, complex]
python: {operator: "@", inplace: true}
aliases: {numpy: [matmul], torch: [matmul, bmm, mm, mv], overridable: [torch]}
eager: np.matmul(a, b)
external:
  signature: (n?,k),(k,m?)->(n?,m?)
  autocast: true
  numpy: np.matmul(a, b, out=out)
  # For a vector, torch would reshape `out`.
  torch: torch.matmul(a, b, out=out if min(a.ndim, b.ndim) > 1 else None)
gradient: {a: grad @ transpose_rows(b), b: transpose_rows(a) @ grad}
