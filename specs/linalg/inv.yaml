op: Inv
doc: The inverse of a matrix.
inputs: [a]
types: [float, complex]
aliases: {numpy: [linalg.inv], overridable: [numpy]}
eager: np.linalg.inv(a)
external: {signature: "(n,n)->(n,n)", torch: torch.linalg.inv(a)}
gradient: {a: -transpose_rows(out) @ grad @ transpose_rows(out)}
