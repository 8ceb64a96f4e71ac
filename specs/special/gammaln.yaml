op: GammaLn
doc: The logarithm of the magnitude of the gamma function. As in SciPy, it is -inf at -inf.
inputs: [x]
aliases: {scipy: [special.gammaln], overridable: [scipy]}
eager: |
  is_infinite = np.isinf(x) | (x > 2.5e305) | (x <= 0) & (x == np.floor(x))
  return np.where(is_infinite, np.where(np.isinf(x), x, np.inf), np.vectorize(math.lgamma, otypes=[float])(np.where(is_infinite, 1, x)))
let:
  size: abs(x)
  n: round(size)
  z: size - n
  # Γ(z + n) is Γ(z + 2), times or divided by the factors between them.
  rising: >
    where(n > 2, z + 2, 1) * where(n > 3, z + 3, 1) * where(n > 4, z + 4, 1)
    * where(n > 5, z + 5, 1) * where(n > 6, z + 6, 1) * where(n > 7, z + 7, 1)
  factors: where(n < 2, -log(size), log(rising)) - where(n == 0, log1p(size), 0)
  series: >
    polynomial(1 / (size * size), 0.08333333333333333, -0.002777777777777778, 0.0007936507936507937,
    -0.0005952380952380953, 0.0008417508417508417, -0.0019175269175269176, 0.00641025641025641)
  stirling: (size - 0.5) * (log(size) - 1) + (0.4189385332046727 + series / size)
  positive: where(n > 8, stirling, gammaln_near_two(z) + factors)
  # Γ(x) Γ(-x) = -π / (x sin πx)
  reflected: -log(size * abs(sin(pi * z)) / pi) - positive
expr: where(isinf(x), x, where((x < 0) & (z == 0), inf, where(x < -1e-17, reflected, positive)))
gradient: {x: grad * digamma(x)}
# Near its zeros below -2, two terms cancel.
accuracy: {ulp: 16, atol: 5e-6}
