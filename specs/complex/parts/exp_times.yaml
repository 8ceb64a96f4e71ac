op: ExpTimes
doc: exp(x) * factor * 2**n, for a small n. It may be finite where exp(x) is not. A zero factor wins.
internal: true
inputs: [x, factor, {name: n, default: 0}]
eager: np.where(factor == 0, factor, np.exp(np.asarray(x, np.longdouble)) * factor * 2**n)
let:
  bounded: bound(x, by_precision(-104, -746), by_precision(200, 1470))
  # A large power of two goes in as three.
  lift: where(x > by_precision(80, 700), by_precision(85, 600), 0)
  power: scale_by_exp2(1 + expm1_near_zero(exp_residue(bounded)), exp_steps(bounded) + n - 2 * lift)
expr: where(factor == 0, factor, power * (factor * scale_by_exp2(1, lift)) * scale_by_exp2(1, lift))
