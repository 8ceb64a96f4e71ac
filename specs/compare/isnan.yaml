op: IsNaN
doc: Whether x is NaN.
inputs: [x]
types: [bool, int, float, complex]
result: bool
aliases: {numpy: [isnan], torch: [isnan]}
eager: np.isnan(x)
expr: x != x
accuracy: {ulp: 0}
