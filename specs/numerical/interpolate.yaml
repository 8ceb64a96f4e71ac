op: Interpolate
doc: The value at x of the line through (x0, f0) and (x1, f1). np.interp is a search for those knots, and then this.
inputs: [x, x0, x1, f0, f1]
eager: |
  slope = (f1 - f0) / (x1 - x0)
  guesses = slope * (x - x0) + f0, slope * (x - x1) + f1
  return np.select([(x == x0) | (f0 == f1), np.isnan(guesses[0])], [f0, guesses[1]], guesses[0])
let:
  slope: (f1 - f0) / (x1 - x0)
  forwards: slope * (x - x0) + f0
  # Beside an infinite value, the line is followed from its finite end.
  unbounded: where((x == x0) | (f0 == f1), f0, where(isnan(forwards), slope * (x - x1) + f1, forwards))
expr: where(isfinite(slope), forwards, unbounded)
domain: {x: [1, 2], x0: [0, 1], x1: [2, 3], f0: [1, 2], f1: [1, 2]}
accuracy: {rtol: 1e-6}
