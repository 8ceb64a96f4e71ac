op: NanStd
doc: The square root of nanvar.
inputs: [x]
scalars: {correction: 0}
python: {axis: all}
aliases: {numpy: [nanstd], keywords: {ddof: correction}}
eager: np.sqrt(lf.nanvar(x / (unit := lf.row_unit(x)), correction)) * unit
let:
  centered: row_centered(x, nans="skip")
  shrunk: shrunk_var(x, correction, nans="skip")
  root: sqrt(shrunk.variance)
expr: root / centered.scale
gradient:
  x: where(isnan(x) | (root == 0), 0, grad * (centered.deviation / (root * shrunk.count)))
domain: {x: [-100, 100], correction: [0, 1]}
accuracy: {rtol: 1e-5}
