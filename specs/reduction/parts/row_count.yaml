op: RowCount
doc: How many of each row's values are not NaN.
internal: true
inputs: [x]
eager: np.sum(x == x, -1, keepdims=True)
expr: row_sum(where(isnan(x), 0, 1))
accuracy: {ulp: 0}
