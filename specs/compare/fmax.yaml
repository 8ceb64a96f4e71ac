op: FMax
doc: The greater of two tensors. A NaN loses to any number.
inputs: [a, b]
types: [int, float]
aliases: {numpy: [fmax], torch: [fmax]}
eager: np.where(a != a, b, np.where(b != b, a, lf.maximum(a, b)))
expr: where(isnan(a), b, where(isnan(b), a, maximum(a, b)))
accuracy: {ulp: 0}
