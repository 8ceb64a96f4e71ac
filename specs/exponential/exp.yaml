op: Exp
doc: e to the power x.
inputs: [x]
aliases: {numpy: [exp], torch: [exp]}
eager: np.exp(x)
let:
  bounded: exp_argument(x)
expr: scale_by_exp2(exp_factor(1 + expm1_near_zero(exp_residue(bounded)), x), exp_steps(bounded))
gradient: {x: grad * out}
complex:
  let:
    # Beside an infinite real part, even an unknown angle leaves the magnitude known.
    is_lost: isinf(x.real) & ~isfinite(x.imag)
    real: exp_times(x.real, where(is_lost, 1, cos(x.imag)))
  expr: (real, exp_times(x.real, where(is_lost & (x.real < 0), copysign(0, x.imag), sin(x.imag))))
  accuracy: {ulp: 6}
accuracy: {ulp: 2}
