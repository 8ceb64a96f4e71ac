op: Exp2
doc: 2 to the power x.
inputs: [x]
aliases: {numpy: [exp2], scipy: [special.exp2], torch: [exp2]}
eager: np.exp2(x)
let:
  bounded: bound(x, by_precision(-151, -1076), by_precision(129, 1025))
  n: round(bounded)
expr: scale_by_exp2(1 + expm1_near_zero((bounded - n) * 0.6931471805599453), n)
gradient: {x: grad * out * 0.6931471805599453}
accuracy: {ulp: 2}
