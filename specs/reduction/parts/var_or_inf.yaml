op: VarOrInf
doc: var as NumPy and torch have it, which divides by zero if none of the count is left.
internal: true
inputs: [x]
scalars: {correction: 0}
eager: >
  lf.sum(((scaled := x / (unit := lf.row_unit(x))) - lf.mean(scaled)) ** 2)
  / np.maximum(x.shape[-1] - correction, 0) * unit * unit
let:
  centered: row_centered(x)
  count: maximum(row_length - correction, 0)
  # The gradient takes no squares, so an eps of 1 leaves a tiny row as it is.
  unlifted: row_centered(x, 1)
expr: centered.squares / count / centered.scale / centered.scale
gradient:
  x: grad * (unlifted.deviation * (2 / count / unlifted.scale))
domain: {x: [-100, 100], correction: [0, 1]}
accuracy: {rtol: 1e-5}
