op: ShrunkVar
doc: The variance of each row of x times row_centered's scale, and what it was divided by.
internal: true
inputs: [x]
scalars: {correction: 0}
attrs: {nans: [keep, skip]}
let:
  length: row_count(x) if nans == "skip" else row_length
  count: where(length > correction, length - correction, nan)
results:
  count:
    expr: count
    eager: >
      (count := np.where((length := lf.sum((x == x) | (nans == "keep"))) > correction,
        length - correction, np.nan))
  variance:
    expr: row_centered(x, 0, nans).squares / count
    eager: lf.row_centered(x, 0, nans)[1] / count
