op: NextFloat
doc: |
  A number that rounds to the neighbour of x toward the goal, in a type no wider than the lane's.

  That type has this gap above 1, and this least and greatest positive value.
internal: true
inputs: [x, goal]
scalars: {eps: required, least: required, greatest: required}
eager: >
  np.where(np.isnan(goal) | (x == goal), goal, np.where(np.isinf(x), np.copysign(greatest, x),
    x + np.sign(goal - x) * np.maximum(0.625 * eps * np.abs(x), least)))
let:
  # Scaled up, a step is not rounded to a subnormal before it is added.
  scale: where(abs(x) < 1, 1.152921504606847e+18, 1)
  # From 5/8 to 5/4 of the gap on either side, even below a power of two.
  step: maximum(abs(x) * scale * (0.625 * eps), least * scale)
  moved: (x * scale + where(goal > x, step, -step)) / scale
  size: where(isinf(x), greatest, moved)
expr: where(isnan(goal) | (x == goal), goal, where(x == 0, moved, copysign(size, x)))
gradient: {x: grad, goal: 0}
