op: All
doc: Whether every value along the axes is other than zero.
inputs: [x]
types: [bool, int, float, complex]
result: bool
python: {axis: all, method: true}
rows: {regroups: true}
aliases: {numpy: [all, logical_and.reduce]}
eager: np.all(x, -1, keepdims=True)
expr: row_min(cast(x != 0, "int32")) > 0
accuracy: {ulp: 0}
