op: Cross
doc: The cross product of vectors of length 3, along the last axis.
inputs: [a, b]
types: [int, float]
# Each of the three pieces of a row has row_length elements.
requires: [3 * row_length == 3]
aliases: {numpy: [cross], torch: [linalg_cross], overridable: [numpy, torch]}
eager: np.cross(a, b)
expr: >
  interleave([
    a[1::3] * b[2::3] - a[2::3] * b[1::3],
    a[2::3] * b[0::3] - a[0::3] * b[2::3],
    a[0::3] * b[1::3] - a[1::3] * b[0::3]])
domain: {a: [-1, 1], b: [-1, 1]}
accuracy: {atol: 2.4e-7}
