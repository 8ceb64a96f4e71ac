op: Det
doc: The determinant. That of a singular matrix has no gradient, which is an error.
inputs: [a]
types: [float, complex]
aliases: {numpy: [linalg.det], overridable: [numpy]}
eager: np.linalg.det(a)
external: {signature: "(n,n)->()", torch: torch.linalg.det(a)}
gradient: {a: as_column(as_column(grad * out)) * transpose_rows(inv(a))}
