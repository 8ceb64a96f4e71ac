op: Acos
doc: Inverse cosine, from 0 to π.
inputs: [x]
aliases: {numpy: [arccos], torch: [acos, arccos]}
eager: np.arccos(x)
let:
  angle: copysign(folded_asin(abs(x)), x)
  is_middle: abs(x) <= 0.5
expr: >
  plus_right_angles(angle * where(is_middle, -1, 2), where(is_middle, 1, where(x < 0, 2, 0)))
gradient: {x: -grad * rsqrt((1 - x) * (1 + x))}
complex:
  # Kahan's formula.
  let:
    below: sqrt((1 - x.real, -x.imag))
    above: sqrt((1 + x.real, x.imag))
    real: where(is_far(x.real, x.imag), atan2(abs(x.imag), x.real), 2 * atan2(below.real, above.real))
  expr: (where(x.real == 0, pi / 2, real), -asin(x).imag)
  accuracy: {ulp: 10}
accuracy: {ulp: 2}
