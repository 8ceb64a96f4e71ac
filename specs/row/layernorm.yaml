op: LayerNorm
doc: Give each row a mean of zero and a variance of one, then scale by gamma and add beta.
# Adding -0 changes nothing, not even a zero's sign.
inputs: [x, {name: gamma, default: 1}, {name: beta, default: -0.0}]
scalars: {eps: 1e-5}
eager: >
  ((scaled := x / (unit := lf.row_unit(np.maximum(np.abs(x), np.sqrt(eps))))) - lf.mean(scaled))
  / np.hypot(lf.std(scaled, 0), np.sqrt(eps, dtype=float) / unit) * gamma + beta
let:
  centered: row_centered(x, eps)
  spread: centered.squares / row_length + eps * centered.scale * centered.scale
  # A huge row that is constant has nothing but eps, which underflows if it is scaled.
  is_lost: is_below_normal(spread) & (centered.scale < 1)
  inverse: 1 / sqrt(where(is_lost, eps, spread))
  normed: centered.deviation * inverse
expr: normed * gamma + beta
gradient:
  x: >
    times_product(
      grad * gamma - row_sum(grad * gamma) / row_length
        - normed * (row_sum(grad * gamma * normed) / row_length),
      inverse, where(is_lost, 1, centered.scale))
  gamma: grad * normed
  beta: grad
fusion_names:
  layernorm-modulate: [[layernorm, modulate], [layernorm, multiply, add]]
domain: {x: [-1e4, 1e4], gamma: [-2, 2], beta: [-2, 2], eps: [0, 0.1]}
accuracy: {rtol: 1e-5, atol: 1e-6}
