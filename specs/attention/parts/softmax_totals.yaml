op: SoftmaxTotals
doc: What a softmax needs to know of part of a row, and the values that it weighs.
internal: true
inputs: [score, value]
let:
  top: row_max(score)
  weight: exp_below(score, top)
results:
  peak: {expr: top, eager: "top := np.max(score, -1, keepdims=True, initial=-np.inf)"}
  total: {expr: row_sum(weight), eager: "lf.row_sum(weight := lf.exp_below(score, top))"}
  weighted: {expr: "weighted_sum(weight, value)", eager: "lf.weighted_sum(weight, value)"}
reduce: {identity: [-inf, 0, 0], combine: join_softmax_totals}
# The peak is held constant, which is right wherever it cancels, as in all of this op's uses.
gradient:
  score: exp_below(score, out.peak) * (grad.total + grad.weighted * value)
  value: exp_below(score, out.peak) * grad.weighted
