op: Decay
doc: exp(-|x|), with exp's bits and without its care for overflow.
internal: true
inputs: [x]
eager: np.exp(-np.abs(x))
let:
  bounded: at_least(-abs(x), by_precision(-104, -746))
  factor: exp_factor(1 + expm1_near_zero(exp_residue(bounded)), bounded)
expr: scale_down_by_exp2(factor, exp_steps(bounded))
accuracy: {ulp: 2}
