op: CumMin
doc: The least value so far along an axis, or NaN once there has been one.
inputs: [x]
types: [int, float]
python: {axis: last}
aliases: {numpy: [minimum.accumulate]}
eager: np.minimum.accumulate(x, -1)
scan: {identity: inf, combine: minimum}
accuracy: {ulp: 0}
