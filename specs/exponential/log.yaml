op: Log
doc: Natural logarithm.
inputs: [x]
aliases: {numpy: [log], torch: [log]}
eager: np.log(x)
expr: mul_add(exponent(x), 0.6931471805599453, log1p_near_zero(significand(x) - 1))
gradient: {x: grad / x}
complex:
  expr: (log_hypot(x.real, x.imag), atan2(x.imag, x.real))
  accuracy: {ulp: 5}
accuracy: {ulp: 2}
