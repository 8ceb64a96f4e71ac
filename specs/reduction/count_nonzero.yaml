op: CountNonzero
doc: How many values along the axes are other than zero.
inputs: [x]
types: [bool, int, float, complex]
result: int64
python: {axis: all}
aliases: {numpy: [count_nonzero]}
eager: np.count_nonzero(x, -1, keepdims=True)
expr: row_sum(cast(x != 0, "int64"))
accuracy: {ulp: 0}
