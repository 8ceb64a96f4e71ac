op: StdOrInf
doc: std as NumPy and torch have it, which divides by zero if none of the count is left.
internal: true
inputs: [x]
scalars: {correction: 0}
eager: np.sqrt(lf.var_or_inf(x / (unit := lf.row_unit(x)), correction)) * unit
let:
  centered: row_centered(x)
  count: maximum(row_length - correction, 0)
  root: sqrt(centered.squares / count)
expr: root / centered.scale
gradient:
  x: where(root == 0, 0, grad * (centered.deviation / (root * count)))
domain: {x: [-100, 100], correction: [0, 1]}
accuracy: {rtol: 1e-5}
