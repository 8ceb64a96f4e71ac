op: CrossEntropy
doc: |
  For each row, minus the log_softmax of logits at the column that label names.

  It is 0 where label is ignore_index, and NaN where label names no column.
inputs: [logits, {name: label, type: int, per: row}]
scalars: {ignore_index: {default: -100, type: int}}
let:
  shifted: logits - row_max(logits)
  picked: row_sum(where(column == label, shifted, 0))
  is_known: (label >= 0) & (label <= row_max(column))
  surprise: log(row_sum(exp(shifted))) - picked
results:
  loss:
    per: row
    expr: where(label == ignore_index, 0, where(is_known, surprise, nan))
    eager: >
      np.where(label[..., None] == ignore_index, 0, np.where(
        (is_named := np.arange(logits.shape[-1]) == label[..., None]).any(-1, keepdims=True),
        -np.where(is_named, lf.log_softmax(logits), 0).sum(-1, keepdims=True), np.nan))
gradient:
  logits: >
    where(label == ignore_index, 0,
      where(is_known, grad, nan) * (softmax(logits) - where(column == label, 1, 0)))
domain: {logits: [-1e4, 1e4]}
accuracy: {rtol: 1e-5, atol: 1e-6}
