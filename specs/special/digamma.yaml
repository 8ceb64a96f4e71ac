op: Digamma
doc: The derivative of gammaln.
inputs: [x]
aliases: {scipy: [special.digamma, special.psi], torch: [digamma], overridable: [scipy, torch]}
eager: |
  y, turn = np.where(x < 0, 1 - x, x), np.arccos(-np.ones_like(x))
  far, steps = y + 400, sum(1 / (y + k) for k in range(399, 0, -1)) + 1 / y
  psi = np.log(far) - 1 / (2 * far) - 1 / (12 * far**2) + 1 / (120 * far**4) - 1 / (252 * far**6) - steps
  return np.where(x < 0, np.where(x == np.floor(x), np.nan, psi - turn / np.tan(turn * (x - np.rint(x)))), psi)
let:
  y: where(x < 0, 1 - x, x)
  # The series holds from 10 on, and each step back from there takes off a reciprocal.
  far: y + 10
  steps: >
    1 / (y + 9) + 1 / (y + 8) + 1 / (y + 7) + 1 / (y + 6) + 1 / (y + 5)
    + 1 / (y + 4) + 1 / (y + 3) + 1 / (y + 2) + 1 / (y + 1)
  square: 1 / (far * far)
  series: >
    polynomial(square, 0.08333333333333333, -0.008333333333333333, 0.003968253968253968,
    -0.004166666666666667, 0.007575757575757576, -0.021092796092796094, 0.08333333333333333)
  positive: log(far) - (0.5 / far + square * series) - steps - 1 / y
  z: x - round(x)
expr: where(x < 0, where(z == 0, nan, positive - pi / tan(pi * z)), positive)
# Near its zeros, its terms cancel.
accuracy: {ulp: 8, atol: 3e-6}
