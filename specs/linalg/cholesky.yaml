op: Cholesky
doc: The lower triangular l for which l @ l.mT is a. It reads only a's lower triangle.
inputs: [a]
aliases: {numpy: [linalg.cholesky], overridable: [numpy]}
eager: np.linalg.cholesky(a)
external: {signature: "(n,n)->(n,n)", torch: torch.linalg.cholesky(a)}
let:
  upper: transpose_rows(out)
  slope: solve(upper, transpose_rows(solve(upper, lower_half(upper @ grad))))
gradient: {a: lower_half(slope + transpose_rows(slope))}
