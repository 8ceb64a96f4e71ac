op: Solve
doc: The x for which a @ x is b. A 1-d b is a vector.
inputs: [a, b]
types: [float, complex]
aliases: {numpy: [linalg.solve], overridable: [numpy]}
eager: np.linalg.solve(a, b)
external:
  signature: (n,n),(n,k?)->(n,k?)
  # torch would take a matrix for a batch of vectors, if it had one axis less than a.
  torch: torch.linalg.solve(a, b if b.ndim == 1 else b.expand(out.shape))
gradient:
  a: -solve(transpose_rows(a), grad) @ transpose_rows(out)
  b: solve(transpose_rows(a), grad)
