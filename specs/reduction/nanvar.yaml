op: NanVar
doc: The variance along the axes, leaving out NaN, with correction taken off the count.
inputs: [x]
scalars: {correction: 0}
python: {axis: all}
aliases: {numpy: [nanvar], keywords: {ddof: correction}}
eager: >
  lf.sum(np.where(x == x, (scaled := x / (unit := lf.row_unit(x))) - lf.nanmean(scaled), 0) ** 2)
  / np.where((count := np.sum(x == x, -1, keepdims=True) - correction) > 0, count, np.nan)
  * unit * unit
let:
  centered: row_centered(x, nans="skip")
  shrunk: shrunk_var(x, correction, nans="skip")
  # The gradient takes no squares, so an eps of 1 leaves a tiny row as it is.
  unlifted: row_centered(x, 1, nans="skip")
expr: shrunk.variance / centered.scale / centered.scale
gradient:
  x: where(isnan(x), 0, grad * (unlifted.deviation * (2 / shrunk.count / unlifted.scale)))
domain: {x: [-100, 100], correction: [0, 1]}
accuracy: {rtol: 1e-5}
