op: CumMin
doc: The least value so far along an axis, or NaN once there has been one.
inputs: [x]
types: [int, float]
python: {axis: last}
aliases: {numpy: [minimum.accumulate]}
eager: np.minimum.accumulate(x, -1)
scan: {identity: inf, combine: minimum}
gradient:
  x: scatter_rows(cummax(where((x == out) | isnan(x), column, 0)), grad)
accuracy: {ulp: 0}
