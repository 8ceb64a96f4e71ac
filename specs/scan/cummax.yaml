op: CumMax
doc: The greatest value so far along an axis, or NaN once there has been one.
inputs: [x]
types: [int, float]
python: {axis: last}
aliases: {numpy: [maximum.accumulate]}
eager: np.maximum.accumulate(x, -1)
scan: {identity: -inf, combine: maximum}
accuracy: {ulp: 0}
