op: ReLU
doc: x where it is positive, else 0. NaN passes through.
inputs: [x]
types: [int, float]
aliases: {torch: [relu]}
eager: np.maximum(x, 0) + 0
expr: where(x <= 0, 0, x)
accuracy: {ulp: 0}
