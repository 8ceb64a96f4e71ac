op: ScaledTail
doc: Φ(-a) exp(a² / 2), for the standard normal distribution function Φ and an a that is not negative.
internal: true
inputs: [a]
eager: |
  near = np.minimum(a, 4)
  close = np.vectorize(math.erfc, otypes=[float])(near / math.sqrt(2)) / 2 * np.exp(near * near / 2)
  rest = far = np.maximum(a, 4)
  for n in range(60, 0, -1):
      rest = far + n / rest
  return np.where(a < 4, close, 1 / math.sqrt(2 * math.pi) / rest)
let:
  t: 1 / polynomial(a, 1, 0.25)
  series: polynomial(1 / (a * a), 1, -1, 3, -15, 105, -945, 10395, -135135)
  far: 0.3989422804014327 / a * series
expr:
  float32: where(a > 14.4, far, t * tail_curve(t))
  float64: where(a > 39, far, (1 + tail_curve((a - 4) / (a + 4))) / (2 * (a + 1)))
gradient: {a: grad * (a * out - 0.3989422804014327)}
domain: {a: [0, inf]}
