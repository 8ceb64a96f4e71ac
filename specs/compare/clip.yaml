op: Clip
doc: clamp, under the array API standard's names.
inputs: [x, {name: min, default: -inf}, {name: max, default: inf}]
types: [int, float]
aliases: {numpy: [clip], torch: [clamp, clip], keywords: {a_min: min, a_max: max}}
eager: >
  np.where(
    ((raised := np.where((min > x) | (min != min) | (min == x) & np.signbit(x), min, x)) > max)
    | (max != max) | (raised == max) & np.signbit(max), max, raised)
expr: clamp(x, min, max)
accuracy: {ulp: 0}
