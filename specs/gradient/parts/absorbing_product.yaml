op: AbsorbingProduct
doc: a * b, for factors that may have overflowed, so that 0 times an infinity is 0.
internal: true
inputs: [a, b]
eager: np.where((a == 0) & np.isinf(b) | (b == 0) & np.isinf(a), 0, a * b)
expr: where((a == 0) & isinf(b) | (b == 0) & isinf(a), 0, a * b)
gradient:
  a: absorbing_product(grad, b)
  b: absorbing_product(grad, a)
accuracy: {ulp: 0.5}
