op: RowPeak
doc: The first of each row's values that is furthest from zero, with its sign.
inputs: [x]
python: {function: false}
eager: np.take_along_axis(x, np.argmax(np.abs(x), -1, keepdims=True), -1)
expr: row_max(where(column == argmax(abs(x)), x, -inf))
accuracy: {ulp: 0}
