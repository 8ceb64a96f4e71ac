op: Pow
doc: |
  a to the power b.

  Integers wrap. A negative power of an integer is 0, unless the base is 1 or -1.
inputs: [a, b]
types: [int, float]
python: {operator: "**", inplace: true}
aliases: {numpy: [power], torch: [pow]}
# NumPy takes a lone exponent of 0.5 for sqrt, which differs at -0 and -inf.
eager: >
  np.power(np.where((b == 0.5) & ((a == 0) | np.isinf(a)), np.abs(a), a), b)
  if a.dtype.kind == "f"
  else np.where(b < 0, np.where(np.abs(a) == 1, a ** (b & 1), 0), a ** np.maximum(b, 0))
shortcuts:
  b: {2: square, 3: cube, 0.5: half_power, -0.5: minus_half_power, -1: reciprocal}
let:
  magnitude: power_of_magnitude(abs(a), b)
  is_usual: (a > 0) & (a < inf) & (b == b)
  lower: a ** (b - 1)
expr:
  float: rarely(~is_usual, special_power(a, b, magnitude), magnitude)
  int: rarely((b & -32) != 0, large_power(a, b), small_power(a, b))
gradient:
  # Where b is 0 the slope is too, but it still changes with b.
  a: where((b == 0) & ~isfinite(lower), 0, grad * b * lower)
  b: where((a == 0) & (b >= 0), 0, grad * out * log(a))
complex:
  eager: np.power(a, b)
  expr: where(b == 0, (1, 0), exp(b * log(a)))
  # The error grows with b * log(a).
  domain: {a: [0.1, 10], b: [-3, 3]}
  accuracy: {rtol: 5e-6}
accuracy: {ulp: 2}
