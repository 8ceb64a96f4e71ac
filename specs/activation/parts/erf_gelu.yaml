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
  single: >
    polynomial(t, 0.09979284, 0.098593175, 0.10321854, 0.03493918, 0.19713962,
    -0.19922064, 0.29047495, -0.15011294, 0.025175245)
  tail: exp_of_sum(-0.5 * near * near, product_error(-0.5 * near, near)) * (t * single)

  # In float64, a Φ(-a) = exp(-a² / 2) ratio (1 + double) / 2, for ratio = a / (a + 1).
  # The factors near 1 are multiplied as their excesses, which rounding hardly touches.
  a: where(abs(x) > 39, 39, abs(x))
  double: >
    polynomial((a - 4) / (a + 4), -0.05589358698031067, -0.19340695465305113,
    0.027999269448861136, 0.057200728107047315, -0.06439567485673676,
    0.03587219496107588, -0.01000475716994035, -0.0005712462203226265,
    0.0013897940736674222, -0.00018886032600083573, -0.00017570547512937737,
    4.2499327892632914e-05, 2.7250032626021613e-05, -6.8625535108851065e-06,
    -5.215827072911531e-06, 8.068909779325394e-07, 1.0865615352892664e-06,
    2.4964446938652236e-09, -2.02958599633675e-07, -3.573503687537856e-08,
    2.3464798679024816e-08, 8.12522241257371e-09, 1.0703962614077217e-10)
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
