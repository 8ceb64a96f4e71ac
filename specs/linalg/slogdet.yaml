op: SLogDet
doc: The sign of the determinant, and the logarithm of its magnitude.
inputs: [a]
aliases: {numpy: [linalg.slogdet], overridable: [numpy]}
results:
  sign: {eager: "(both := np.linalg.slogdet(a))[0]"}
  logabsdet: {eager: "both[1]"}
external: {signature: "(n,n)->(),()", torch: torch.linalg.slogdet(a)}
gradient: {a: as_column(as_column(grad.logabsdet)) * transpose_rows(inv(a))}
