op: JoinLabelTotals
doc: Two parts' totals for a cross entropy.
internal: true
inputs: [peak_a, total_a, picked_a, peak_b, total_b, picked_b]
let: {joined: "join_softmax_totals(peak_a, total_a, 0, peak_b, total_b, 0)"}
results:
  peak: {expr: joined.peak, eager: "top := np.maximum(peak_a, peak_b)"}
  total:
    expr: joined.total
    eager: total_a * lf.exp_below(peak_a, top) + total_b * lf.exp_below(peak_b, top)
  picked: {expr: picked_a + picked_b, eager: picked_a + picked_b}
