op: MinusHalfPower
doc: pow(x, -0.5), which differs from rsqrt(x) at -0 and -inf.
internal: true
inputs: [x]
substitutes: {torch: rsqrt}
eager: np.where(np.isinf(x), 0, 1 / (np.sqrt(x) + 0))
expr: 1 / half_power(x)
accuracy: {ulp: 1.5}
