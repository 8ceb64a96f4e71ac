op: Var
doc: The variance along the axes, with correction taken off the count. NaN if none is left.
inputs: [x]
scalars: {correction: 0}
python: {axis: all}
aliases: {numpy: [var], keywords: {ddof: correction}}
substitutes: {numpy: var_or_inf, torch: var_or_inf}
eager: >
  lf.sum(((scaled := x / (unit := lf.row_unit(x))) - lf.mean(scaled)) ** 2)
  / np.where(x.shape[-1] > correction, x.shape[-1] - correction, np.nan) * unit * unit
let:
  centered: row_centered(x)
  shrunk: shrunk_var(x, correction)
  # The gradient takes no squares, so an eps of 1 leaves a tiny row as it is.
  unlifted: row_centered(x, 1)
expr: shrunk.variance / centered.scale / centered.scale
gradient:
  x: grad * (unlifted.deviation * (2 / shrunk.count / unlifted.scale))
domain: {x: [-100, 100], correction: [0, 1]}
accuracy: {rtol: 1e-5}
