op: FirstMax
doc: The greatest value in each row. Only the first that has it gets a gradient, as in a pool.
internal: true
inputs: [x]
types: [int, float]
eager: np.max(x, -1, keepdims=True)
reduce: {identity: -inf, combine: maximum}
gradient:
  x: where(column == row_min(where((x == out) | isnan(x), column, 0x7FFFFFFFFFFFFFFF)), grad, 0)
accuracy: {ulp: 0}
