op: RowSquares
doc: |
  The sum of the squares of each row of x times scale, and that scale.

  It is a power of two, which is 1 unless the sum overflows, or it and eps are too small to keep
  their digits. No second pass is needed to find it.
internal: true
inputs: [x]
scalars: {eps: 0}
let:
  plain: row_sum(x * x)
  # 2**-80, or 2**-560 in float64. The addend keeps the terms from being subnormal, which is slow.
  shrink: by_precision(8.271806125530277e-25, 2.6497349136889905e-169)
  shrunk: row_sum(mul_add(x * shrink, x * shrink, by_precision(1e-36, 1e-300)))
  # 2**96, or 2**600.
  lift: by_precision(7.922816251426434e28, 4.149515568880993e180)
  lifted: row_sum(square(x * lift))
  is_huge: plain == inf
  is_tiny: plain < row_length * (by_precision(1e-30, 1e-290) - abs(eps))
results:
  total:
    expr: where(is_huge, shrunk, where(is_tiny, lifted, plain))
    eager: >
      lf.sum((x * (scale := 1 / lf.row_unit(np.maximum(np.abs(x), np.sqrt(np.abs(eps)))))) ** 2)
  scale:
    expr: where(is_huge, shrink, where(is_tiny, lift, 1))
    eager: scale
gradient: {x: grad.total * 2 * (x * out.scale) * out.scale}
domain: {x: [-100, 100], eps: [0, 0.1]}
