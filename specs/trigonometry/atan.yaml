op: Atan
doc: Inverse tangent, from -π/2 to π/2.
inputs: [x]
aliases: {numpy: [arctan], torch: [atan, arctan]}
eager: np.arctan(x)
let:
  size: abs(x)
  angle: atan_near_zero(where(size > 1, -1 / size, size))
expr: copysign(where(size > 1, plus_right_angles(angle, 1), angle), x)
gradient: {x: grad / (1 + x * x)}
complex:
  let:
    turned: atanh((x.imag, x.real))
  expr: (turned.imag, turned.real)
  accuracy: {ulp: 8}
accuracy: {ulp: 3}
