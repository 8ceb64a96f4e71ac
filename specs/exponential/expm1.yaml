op: Expm1
doc: exp(x) - 1, accurate for small x too.
inputs: [x]
aliases: {numpy: [expm1], scipy: [special.expm1], torch: [expm1]}
eager: np.expm1(x)
let:
  bounded: bound(x, -40, by_precision(90, 711))
  n: exp_steps(bounded)
  # 2**n is factored out, as it overflows before the result does.
  scaled: expm1_near_zero(exp_residue(bounded)) + (1 - scale_by_exp2(1, -n))
expr: copysign(scale_by_exp2(scaled, n), x)
gradient: {x: grad * exp(x)}
complex:
  # NumPy's own gives NaN at infinities.
  eager: np.where(np.abs(x.real) < 1, np.expm1(x), np.exp(x) - 1)
  let:
    near: expm1(x.real) * cos(x.imag) - 2 * square(sin(0.5 * x.imag))
  expr: (where(abs(x.real) < 1, near, exp(x).real - 1), exp(x).imag)
  numpy: (near, exp(x.real) * sin(x.imag))
  accuracy: {ulp: 10}
accuracy: {ulp: 3}
