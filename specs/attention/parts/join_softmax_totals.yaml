op: JoinSoftmaxTotals
doc: Two parts' sums of exponentials, each scaled to the greater of their peaks.
internal: true
inputs: [peak_a, total_a, weighted_a, peak_b, total_b, weighted_b]
let:
  top: maximum(peak_a, peak_b)
  scale_a: exp_below(peak_a, top)
  scale_b: exp_below(peak_b, top)
results:
  peak: {expr: top, eager: "top := np.maximum(peak_a, peak_b)"}
  total:
    expr: total_a * scale_a + total_b * scale_b
    eager: total_a * (a := lf.exp_below(peak_a, top)) + total_b * (b := lf.exp_below(peak_b, top))
  weighted:
    expr: weighted_a * scale_a + weighted_b * scale_b
    eager: weighted_a * a + weighted_b * b
