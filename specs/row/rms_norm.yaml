op: RMSNorm
doc: Scale each row to a root mean square of one, then by gamma.
inputs: [x, {name: gamma, default: 1}]
scalars: {eps: 1e-5}
eager: >
  (scaled := x / (unit := lf.row_unit(np.maximum(np.abs(x), np.sqrt(np.abs(eps))))))
  / np.sqrt(lf.mean(scaled**2) + eps / unit / unit) * gamma
shortcuts:
  eps: {from 1e-30: quick_rms_norm}
let:
  squares: row_squares(x, eps)
  inverse: 1 / sqrt(squares.total / row_length + eps * squares.scale * squares.scale)
  normed: x * squares.scale * inverse
expr: normed * gamma
gradient:
  x: >
    times_product(grad * gamma - normed * (row_sum(grad * gamma * normed) / row_length),
      inverse, squares.scale)
  gamma: grad * normed
fusion_names:
  residual-rmsnorm: [[add, rms_norm]]
domain: {x: [-1e4, 1e4], gamma: [-2, 2], eps: [0, 0.1]}
accuracy: {rtol: 1e-5, atol: 1e-6}
