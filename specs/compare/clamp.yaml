op: Clamp
doc: x limited to the range from lo to hi. NaN passes through, and hi wins if lo > hi.
inputs: [x, {name: lo, default: -inf}, {name: hi, default: inf}]
types: [int, float]
python: {inplace: true}
eager: >
  np.where(
    ((raised := np.where((lo > x) | (lo != lo) | (lo == x) & np.signbit(x), lo, x)) > hi)
    | (hi != hi) | (raised == hi) & np.signbit(hi), hi, raised)
expr: minimum(maximum(x, lo), hi)
gradient:
  x: where((x >= lo) & (x <= hi), grad, 0)
  lo: where((x < lo) & (lo <= hi), grad, 0)
  hi: where((x > hi) | (lo > hi), grad, 0)
accuracy: {ulp: 0}
