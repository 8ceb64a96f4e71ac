op: LabelTotals
doc: What a cross entropy needs to know of part of a row of logits.
internal: true
inputs: [logit, {name: is_label, type: bool}]
let:
  top: row_max(logit)
results:
  peak: {expr: top, eager: "top := np.max(logit, -1, keepdims=True, initial=-np.inf)"}
  total: {expr: "row_sum(exp_below(logit, top))", eager: "lf.row_sum(lf.exp_below(logit, top))"}
  picked: {expr: "row_sum(where(is_label, logit, 0))", eager: "lf.row_sum(np.where(is_label, logit, 0))"}
reduce: {identity: [-inf, 0, 0], combine: join_label_totals}
# The peak is held constant, as in softmax_totals.
gradient:
  logit: exp_below(logit, out.peak) * grad.total + where(is_label, grad.picked, 0)
