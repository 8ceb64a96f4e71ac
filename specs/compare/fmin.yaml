op: FMin
doc: The lesser of two tensors. A NaN loses to any number.
inputs: [a, b]
types: [int, float]
aliases: {numpy: [fmin], torch: [fmin]}
eager: np.where(a != a, b, np.where(b != b, a, lf.minimum(a, b)))
expr: where(isnan(a), b, where(isnan(b), a, minimum(a, b)))
accuracy: {ulp: 0}
