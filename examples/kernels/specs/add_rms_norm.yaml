op: AddRMSNorm
doc: Adds x to the residual stream, and gives both that sum and its RMS norm.
inputs: [x, residual, gamma]
scalars: {eps: 1e-5}
results:
  total: {expr: x + residual, eager: x + residual}
  normed:
    expr: rms_norm(x + residual, gamma, eps)
    eager: lf.rms_norm(x + residual, gamma, eps)
domain: {x: [-100, 100], residual: [-100, 100], gamma: [-2, 2], eps: [0, 0.1]}
accuracy: {rtol: 1e-5, atol: 1e-6}
