op: TanhGELU
doc: The tanh form of GELU.
internal: true
inputs: [x]
eager: x / (1 + np.exp(-math.sqrt(8 / math.pi) * (x + 0.044715 * x**3)))
# (1 + tanh(u / 2)) / 2 cancels to nothing in the negative tail; sigmoid(u) does not.
let:
  # In float64, u is carried in two floats, since exp magnifies its error by u.
  size: abs(x)
  square: x * x
  cubic: square * 0.07135481627260025
  cubic_low: >
    mul_add(product_error(x, x), 0.07135481627260025,
    mul_add(square, -6.175149918155315e-19, product_error(square, 0.07135481627260025)))
  slope: cubic + 1.5957691216057308
  slope_low: sum_error(cubic, 1.5957691216057308) + cubic_low - 9.96930880911092e-17
  u_low: mul_add(size, slope_low, product_error(size, slope))
  decay: exp_of_sum(-(size * slope), -u_low)
  u: x * polynomial(square, 1.5957691216057308, 0.07135481627260025)
expr:
  float32: x * sigmoid(u)
  float64: x * where(x < 0, decay, 1) / (1 + decay)
gradient:
  x: >
    grad * (sigmoid(u) + where(abs(x) > 40, 0,
      x * sigmoid_slope(u) * polynomial(square, 1.5957691216057308, 0.21406444881780073)))
