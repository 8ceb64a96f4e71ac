op: GroupNorm
doc: |
  Normalises images of shape (batch, groups, channels, pixels) by their group_moments,
  then scales and shifts each channel. gamma and beta have shape (groups, channels).
inputs:
  - x
  - {name: mean, per: row}
  - {name: rstd, per: row}
  - {name: gamma, per: row}
  - {name: beta, per: row}
eager: (x - mean[..., None]) * (rstd * gamma)[..., None] + beta[..., None]
expr: (x - mean) * (rstd * gamma) + beta
domain: {x: [-8, 8], mean: [-1, 1], rstd: [0.5, 2], gamma: [-2, 2], beta: [-2, 2]}
accuracy: {rtol: 1e-6, atol: 1e-6}
