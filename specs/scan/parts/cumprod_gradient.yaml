op: CumProdGradient
doc: |
  value, which is cumprod's gradient at x, for a result whose own is weight.

  That is quickest found by division, which no further derivative would survive at a zero.
  So those are stated here, in products alone.
internal: true
inputs: [value, x, weight]
eager: value + 0 * np.sum(np.zeros_like(x * weight), -1, keepdims=True)
let:
  # The value is before * after.
  before: cumprod(shift_rows(x, 1))
  backwards: flip_rows(x)
  after: recur_rows(shift_rows(backwards, 0), flip_rows(weight))
  # How cumprod(x) changes as x moves by grad, and how after does.
  change: recur_rows(x, absorbing_product(grad, before))
  after_change: shift_rows(recur_rows(backwards, absorbing_product(flip_rows(grad), after)), 0)
expr: where(column < 0, 0, value)
gradient:
  value: 0
  x: >
    absorbing_product(shift_rows(change, 0), flip_rows(after))
    + absorbing_product(before, flip_rows(after_change))
  weight: recur_rows(x, absorbing_product(grad, before))
