op: GroupNorm
doc: |
  Gives each group a mean of zero and a variance of one, then scales and shifts it.

  Pass x as (batch, groups, channels, pixels), gamma and beta as (groups, channels, 1),
  and axis=(-2, -1).
inputs: [x, {name: gamma, default: 1}, {name: beta, default: 0}]
scalars: {eps: 1e-5}
python: {axis: last}
eager: >
  (x - x.mean(-1, keepdims=True)) / np.sqrt(x.var(-1, keepdims=True) + eps) * gamma + beta
expr: layernorm(x, gamma, beta, eps)
domain: {x: [-100, 100], gamma: [-2, 2], beta: [-2, 2], eps: [1e-6, 0.1]}
accuracy: {rtol: 1e-5, atol: 1e-6}
