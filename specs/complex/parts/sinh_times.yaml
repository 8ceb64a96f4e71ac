op: SinhTimes
doc: sinh(x) * factor, in the manner of exp_times. A zero x wins too.
internal: true
inputs: [x, factor]
eager: np.where((factor == 0) | (x == 0), 0, np.sinh(np.asarray(x, np.longdouble)) * factor)
let:
  near: where((x == 0) & isnan(factor), x, sinh(x) * factor)
expr: rarely(~(abs(x) < 80), exp_times(abs(x), copysign(1, x) * factor, -1), near)
