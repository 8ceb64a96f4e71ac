op: GroupMoments
doc: |
  The mean of each row, and one over its standard deviation. For group_norm, x is images
  of shape (batch, groups, -1).
inputs: [x]
scalars: {eps: 1e-5}
results:
  mean: {expr: row_mean(x), eager: "x.mean(-1, keepdims=True)"}
  rstd:
    expr: 1 / hypot(std(x), sqrt(eps))
    eager: (x.var(-1, keepdims=True) + eps) ** -0.5
domain: {x: [-100, 100], eps: [1e-6, 0.1]}
accuracy: {rtol: 1e-5, atol: 1e-5}
