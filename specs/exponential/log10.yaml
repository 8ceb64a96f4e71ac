op: Log10
doc: Logarithm to base 10.
inputs: [x]
aliases: {numpy: [log10], torch: [log10]}
eager: np.log10(x)
let:
  e: exponent(x)
  # log10(2) in two parts, so that powers of ten give whole numbers.
  fine: e * by_precision(4.605039e-06, 2.8363394551044964e-14)
  rest: mul_add(log1p_near_zero(significand(x) - 1), 0.4342944819032518, fine)
expr: mul_add(e, by_precision(0.3010254, 0.30102999566395283), rest)
gradient: {x: grad / x * 0.4342944819032518}
complex:
  expr: (log(x).real * 0.4342944819032518, log(x).imag * 0.4342944819032518)
  accuracy: {ulp: 7}
accuracy: {ulp: 3}
