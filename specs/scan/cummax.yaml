op: CumMax
doc: The greatest value so far along an axis, or NaN once there has been one.
inputs: [x]
types: [int, float]
python: {axis: last}
aliases: {numpy: [maximum.accumulate]}
eager: np.maximum.accumulate(x, -1)
scan: {identity: -inf, combine: maximum}
gradient:
  x: scatter_rows(cummax(where((x == out) | isnan(x), column, 0)), grad)
accuracy: {ulp: 0}
