op: RMSNorm
doc: Scale each row to a root mean square of one, then by gamma.
inputs: [x, {name: gamma, default: 1}]
scalars: {eps: 1e-5}
eager: x / np.sqrt(np.mean(x * x, -1, np.float64, keepdims=True) + eps) * gamma
let:
  squares: row_sum(x * x)
  # In case that overflows, the same pass sums them times 2**-160, or 2**-1120 in float64.
  # The small addend keeps the terms from being subnormal, which is slow.
  shrink: by_precision(8.271806125530277e-25, 2.6497349136889905e-169)
  shrunk: row_sum(mul_add(x * shrink, x * shrink, by_precision(1e-36, 1e-300)))
  is_huge: squares == inf
  mean: where(is_huge, shrunk, squares) / row_length
  scale: where(is_huge, shrink, 1) / sqrt(mean + where(is_huge, 0, eps))
expr: x * scale * gamma
gradient:
  x: scale * (grad * gamma - x * scale * row_mean(grad * gamma * (x * scale)))
  gamma: grad * (x * scale)
fusion_names:
  residual-rmsnorm: [[add, rms_norm]]
domain: {x: [-1e4, 1e4], gamma: [-2, 2], eps: [0, 0.1]}
accuracy: {rtol: 1e-5, atol: 1e-6}
