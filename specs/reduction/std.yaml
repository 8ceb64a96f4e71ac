op: Std
doc: The standard deviation along the axes, with correction taken off the count.
inputs: [x]
scalars: {correction: 0}
python: {axis: all}
aliases: {numpy: [std], keywords: {ddof: correction}}
substitutes: {numpy: std_or_inf, torch: std_or_inf}
eager: np.sqrt(lf.var(x / (unit := lf.row_unit(x)), correction)) * unit
let:
  centered: row_centered(x)
  shrunk: shrunk_var(x, correction)
  root: sqrt(shrunk.variance)
expr: root / centered.scale
gradient:
  x: where(root == 0, 0, grad * (centered.deviation / (root * shrunk.count)))
domain: {x: [-100, 100], correction: [0, 1]}
accuracy: {rtol: 1e-5}
