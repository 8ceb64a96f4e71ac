op: Any
doc: Whether any value along the axes is other than zero.
inputs: [x]
types: [bool, int, float, complex]
result: bool
python: {axis: all, method: true}
rows: {regroups: true}
aliases: {numpy: [any, logical_or.reduce]}
eager: np.any(x, -1, keepdims=True)
expr: row_max(cast(x != 0, "int32")) > 0
accuracy: {ulp: 0}
