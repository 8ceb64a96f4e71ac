op: LogicalNot
doc: Whether x is zero.
inputs: [x]
types: [bool, int, float]
result: bool
aliases: {numpy: [logical_not], torch: [logical_not]}
eager: np.logical_not(x)
expr: ~cast(x, "bool")
accuracy: {ulp: 0}
