op: LinearCrossEntropy
doc: |
  cross_entropy(x @ w.mT, label), with no logits in memory.

  It is 0 where label is ignore_index, and NaN where label names no row of w.
inputs: [x, w, {name: label, type: int}]
scalars: {ignore_index: {default: -100, type: int}}
axes: {x: ["m?", k], w: [n, k], label: ["m?"], out: ["m?"]}
eager: |
  logits = x @ w.mT
  is_label = np.arange(w.shape[-2]) == label[..., None]
  loss = -np.where(is_label, lf.log_softmax(logits), 0).sum(-1)
  return np.where(label == ignore_index, 0, np.where(is_label.any(-1), loss, np.nan))
let:
  totals: label_totals(sum(x * w, over=k), n == label, over=n)
  loss: log(totals.total) + (totals.peak - totals.picked)
expr: where(label == ignore_index, 0, loss * where((label >= 0) & (label < size(n)), 1, nan))
domain: {x: [-1, 1], w: [-1, 1], label: {range: [0, 2], whole: true}}
accuracy: {rtol: 1e-4, atol: 1e-5}
