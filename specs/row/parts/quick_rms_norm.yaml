op: QuickRMSNorm
doc: rms_norm, for an eps beside which the squares that underflow count for nothing.
internal: true
inputs: [x, {name: gamma, default: 1}]
scalars: {eps: 1e-5}
eager: lf.rms_norm(x, gamma, eps)
let:
  # As in row_squares, less the lifted sum.
  plain: row_sum(x * x)
  shrink: by_precision(8.271806125530277e-25, 2.6497349136889905e-169)
  shrunk: row_sum(mul_add(x * shrink, x * shrink, by_precision(1e-36, 1e-300)))
  is_huge: plain == inf
  mean: where(is_huge, shrunk, plain) / row_length
  scale: where(is_huge, shrink, 1) / sqrt(mean + where(is_huge, 0, eps))
  normed: x * scale
expr: normed * gamma
gradient:
  x: scale * (grad * gamma - normed * (row_sum(grad * gamma * normed) / row_length))
  gamma: grad * normed
domain: {x: [-1e4, 1e4], gamma: [-2, 2], eps: [1e-30, 0.1]}
