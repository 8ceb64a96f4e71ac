op: LogicalAnd
doc: Whether a and b are both nonzero.
inputs: [a, b]
types: [bool, int, float]
result: bool
aliases: {numpy: [logical_and], torch: [logical_and]}
eager: np.logical_and(a, b)
expr: cast(a, "bool") & cast(b, "bool")
accuracy: {ulp: 0}
