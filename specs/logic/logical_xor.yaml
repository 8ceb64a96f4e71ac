op: LogicalXor
doc: Whether just one of a and b is nonzero.
inputs: [a, b]
types: [bool, int, float]
result: bool
aliases: {numpy: [logical_xor], torch: [logical_xor]}
eager: np.logical_xor(a, b)
expr: cast(a, "bool") ^ cast(b, "bool")
accuracy: {ulp: 0}
