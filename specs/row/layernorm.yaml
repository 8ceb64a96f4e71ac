op: LayerNorm
doc: Give each row a mean of zero and a variance of one, then scale by gamma and add beta.
# Adding -0 changes nothing, not even a zero's sign.
inputs: [x, {name: gamma, default: 1}, {name: beta, default: -0.0}]
scalars: {eps: 1e-5}
eager: >
  (x - np.mean(x, -1, np.float64, keepdims=True))
  / np.sqrt(np.var(x, -1, np.float64, keepdims=True) + eps) * gamma + beta
let:
  # Beside a large common offset the mean is too coarse; drift is what it missed.
  centered: row_centered(x)
  drift: row_mean(centered)
  variance: relu(row_mean(centered * centered) - drift * drift)
  # Beside a row that had to be shrunk, eps only keeps a constant one from giving NaN.
  scale: 1 / sqrt(variance + where(row_headroom(x) < 1, 1e-37, eps))
  normed: (centered - drift) * scale
expr: normed * gamma + beta
gradient:
  x: >
    scale * row_headroom(x) * (grad * gamma - row_mean(grad * gamma)
      - normed * row_mean(grad * gamma * normed))
  gamma: grad * normed
  beta: grad
fusion_names:
  layernorm-modulate: [[layernorm, modulate], [layernorm, multiply, add]]
domain: {x: [-1e4, 1e4], gamma: [-2, 2], beta: [-2, 2], eps: [0, 0.1]}
accuracy: {rtol: 1e-5, atol: 1e-6}
