op: MatMul
doc: The matrix product over the last two axes, as in NumPy. A 1-d operand is a vector.
inputs: [a, b]
axes: {a: ["m?", k], b: [k, "n?"], out: ["m?", "n?"]}
types: [bool, int, float, complex]
python: {operator: "@", inplace: true}
aliases: {numpy: [matmul], torch: [matmul, bmm, mm, mv], overridable: [torch]}
eager: np.matmul(a, b)
expr:
  float: sum(a * b, over=k)
  int: sum(a * b, over=k)
external:
  autocast: true
  numpy: np.matmul(a, b, out=out)
  # For a vector, torch would reshape `out`.
  torch: torch.matmul(a, b, out=out if min(a.ndim, b.ndim) > 1 else None)
gradient: {a: grad @ transpose_rows(b), b: transpose_rows(a) @ grad}
domain: {a: [0, 10], b: [0, 10]}
accuracy: {rtol: 1e-5}
