op: Eigh
doc: >
  The eigenvalues of a symmetric matrix in ascending order, and a column of eigenvectors for each.
  It reads only the lower triangle. Where eigenvalues are equal, the vectors' gradient is not finite.
inputs: [a]
aliases: {numpy: [linalg.eigh], overridable: [numpy]}
results:
  eigenvalues: {eager: "(both := np.linalg.eigh(a))[0]"}
  eigenvectors: {eager: "both[1]"}
# With no torch form, the vectors have the same signs for every library's arrays.
external: {signature: "(n,n)->(n),(n,n)"}
let:
  vectors: out.eigenvectors
  gaps: transpose_rows(as_column(out.eigenvalues)) - as_column(out.eigenvalues)
  turning: off_diagonal(transpose_rows(vectors) @ grad.eigenvectors / gaps)
  stretching: vectors * transpose_rows(as_column(grad.eigenvalues))
  slope: (vectors @ turning + stretching) @ transpose_rows(vectors)
gradient: {a: lower_half(slope + transpose_rows(slope))}
