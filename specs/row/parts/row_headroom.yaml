op: RowHeadroom
doc: A power of two for each row, usually 1, by which its sum of squares comes within range.
internal: true
inputs: [x]
eager: np.ones_like(x[..., :1])
let:
  # The sum of the magnitudes, times 2**-40 so that only an infinity makes it infinite.
  total: row_sum(abs(x * 9.094947017729282e-13))
  size: where(total < inf, total, 0)
expr:
  # In two steps, 2**-40 and 2**-80, or a long row's differences could become subnormal.
  float32: where(size > 1e18, 8.271806125530277e-25, where(size > 4e6, 9.094947017729282e-13, 1))
  # 2**-560
  float64: where(size > 1e141, 2.6497349136889905e-169, 1)
gradient: {x: 0}
domain: {x: [-100, 100]}
accuracy: {ulp: 0}
