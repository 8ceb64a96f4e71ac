op: ExpOfSum
doc: exp(x + tail), where the tail is what rounding took from x.
internal: true
inputs: [x, tail]
eager: np.exp(np.asarray(x, np.longdouble) + tail)
let:
  bounded: exp_argument(x)
  n: exp_steps(bounded)
  # The tail of an x far out of range may be large, or NaN.
  small: where(abs(tail) < 0.01, tail, 0)
  # As in exp_residue, but the tail goes in before the one rounding that matters.
  coarse: mul_add(n, by_precision(-0.69314575, -0.6931471805598903), bounded)
  fine: mul_add(n, by_precision(-1.4286068e-06, -5.497923018708371e-14), small)
expr: scale_by_exp2(exp_factor(1 + expm1_near_zero(coarse + fine), x), n)
