op: RowMax
doc: The greatest value in each row, or NaN if it holds one.
inputs: [x]
types: [int, float]
python: {function: false}
eager: np.max(x, -1, keepdims=True)
reduce: {identity: -inf, combine: maximum}
gradient:
  x: where(x == out, grad / row_sum(where(x == out, 1, 0)), where(isnan(out), nan, 0))
accuracy: {ulp: 0}
