op: LogicalOr
doc: Whether a or b is nonzero.
inputs: [a, b]
types: [bool, int, float]
result: bool
aliases: {numpy: [logical_or], torch: [logical_or]}
eager: np.logical_or(a, b)
expr: cast(a, "bool") | cast(b, "bool")
accuracy: {ulp: 0}
