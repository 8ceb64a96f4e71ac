op: Asin
doc: Inverse sine, from -π/2 to π/2.
inputs: [x]
aliases: {numpy: [arcsin], torch: [asin, arcsin]}
eager: np.arcsin(x)
let:
  angle: folded_asin(abs(x))
expr: copysign(where(abs(x) <= 0.5, angle, plus_right_angles(-2 * angle, 1)), x)
gradient: {x: grad * rsqrt((1 - x) * (1 + x))}
complex:
  # Kahan's formula.
  let:
    below: sqrt((1 - x.real, -x.imag))
    above: sqrt((1 + x.real, x.imag))
    real: atan2(x.real, below.real * above.real - below.imag * above.imag)
    imag: asinh(below.real * above.imag - below.imag * above.real)
    far: (atan2(x.real, abs(x.imag)), copysign(log(x).real + 0.6931471805599453, x.imag))
    chosen: where(is_far(x.real, x.imag), far, (real, imag))
  expr: (where(x.real == 0, x.real, chosen.real), chosen.imag)
  accuracy: {ulp: 10}
accuracy: {ulp: 3}
