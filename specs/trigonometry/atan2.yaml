op: Atan2
doc: The angle of the point (x, y), from -π to π.
inputs: [y, x]
aliases: {numpy: [arctan2], torch: [atan2, arctan2]}
eager: np.arctan2(y, x)
let:
  rise: abs(y)
  run: abs(x)
  is_steep: rise > run
  is_left: copysign(1, x) < 0
  slope: where(is_steep, run, rise) / where(is_steep, rise, run)
  # Two zeros, or two infinities, have no quotient.
  angle: atan_near_zero(where(rise == run, where(run == 0, 0, 1), slope))
  right_angles: where(is_steep, 1, where(is_left, 2, 0))
expr: copysign(plus_right_angles(where(is_steep ^ is_left, -angle, angle), right_angles), y)
gradient:
  y: where(hypot(y, x) == 0, 0, grad * (x / hypot(y, x)) / hypot(y, x))
  x: where(hypot(y, x) == 0, 0, -grad * (y / hypot(y, x)) / hypot(y, x))
accuracy: {ulp: 3}
