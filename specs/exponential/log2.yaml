op: Log2
doc: Logarithm to base 2.
inputs: [x]
aliases: {numpy: [log2], torch: [log2]}
eager: np.log2(x)
let:
  e: exponent(x)
expr: mul_add(log1p_near_zero(significand(x) - 1), 1.4426950408889634, e)
gradient: {x: grad / x * 1.4426950408889634}
complex:
  expr: (log(x).real * 1.4426950408889634, log(x).imag * 1.4426950408889634)
  accuracy: {ulp: 7}
accuracy: {ulp: 3}
