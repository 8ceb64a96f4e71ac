op: TimesExp2
doc: x * 2**n, for any x and any whole n.
internal: true
inputs: [x, n]
eager: x * np.exp2(np.asarray(n, np.longdouble))
let:
  # Further out, every float overflows or underflows. A third of that is in range.
  bounded: bound(n, by_precision(-300, -2200), by_precision(300, 2200))
  third: round_product(bounded, 0.3333333333333333)
  factor: scale_by_exp2(1, third)
expr: x * scale_by_exp2(1, bounded - 2 * third) * factor * factor
gradient:
  x: times_exp2(grad, n)
  n: grad * out * 0.6931471805599453
domain: {n: {range: [-400, 400], whole: true}}
