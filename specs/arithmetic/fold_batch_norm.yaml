op: FoldBatchNorm
doc: |
  Inference batch norm, as the scale and the shift for which it is x * scale + shift.

  So each channel's root is taken once, and not again for each of its elements.
inputs: [mean, variance, {name: weight, default: 1}, {name: bias, default: 0}]
scalars: {eps: 1e-5}
let:
  scale: rsqrt(variance + eps) * weight
results:
  scale:
    expr: scale
    eager: (scale := weight / np.sqrt(variance + eps))
  shift:
    expr: bias - mean * scale
    eager: bias - mean * scale
    accuracy: {rtol: 1e-6, atol: 1e-5}
domain: {mean: [-2, 2], variance: [0.25, 4], weight: [-2, 2], bias: [-2, 2], eps: [0, 0.1]}
accuracy: {ulp: 4}
