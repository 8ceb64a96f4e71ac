op: Cosh
doc: Hyperbolic cosine.
inputs: [x]
aliases: {numpy: [cosh], torch: [cosh]}
eager: np.cosh(x)
let:
  half: half_exp(abs(x))
expr: half + 0.25 / half
gradient: {x: grad * sinh(x)}
complex:
  let:
    turn: where(isinf(x.real) & ~isfinite(x.imag), 1, cos(x.imag))
  expr: (cosh_times(x.real, turn), sinh_times(x.real, sin(x.imag)))
  accuracy: {ulp: 7}
accuracy: {ulp: 2}
