op: ErfGELU
doc: The erf form of GELU.
internal: true
inputs: [x]
eager: x * np.vectorize(math.erfc, otypes=[float])(-x / math.sqrt(2)) / 2
let:
  # In float32, Φ(-|x|) = exp(-x² / 2) t single(t). Further out it would be subnormal,
  # which many processors take a hundred times as long over, here and in what follows.
  near: where(abs(x) > 12.94, 12.94, abs(x))
  t: 1 / polynomial(near, 1, 0.25)
  single: tail_curve(t)
  tail: exp_of_sum(-0.5 * near * near, product_error(-0.5 * near, near)) * (t * single)

  # In float64, a Φ(-a) = exp(-a² / 2) ratio (1 + double) / 2, for ratio = a / (a + 1).
  # The factors near 1 are multiplied as their excesses, which rounding hardly touches.
  a: where(abs(x) > 39, 39, abs(x))
  double: tail_curve((a - 4) / (a + 4))
  ratio: a / (a + 1)
  ratio_low: (mul_cancel(-ratio, a + 1, a) - ratio * sum_error(a, 1)) * (1 - ratio)
  power: -0.5 * a * a
  growth: expm1_near_zero(exp_residue(power) + product_error(-0.5 * a, a))
  excess: mul_add(double, growth, double) + growth
  scaled: ratio + mul_add(ratio, excess, mul_add(ratio_low, excess, ratio_low))
expr:
  float32: x * where(x < 0, where(x < -12.94, 0, tail), 1 - tail)
  float64: x * where(x < 0, 0, 1) - scale_by_exp2(scaled, exp_steps(power) - 1)
gradient:
  x: >
    grad * (where(x < -1, out / x, 0.5 + 0.5 * erf(x * 0.7071067811865476))
      + x * 0.3989422804014327 * exp(-0.5 * x * x))
