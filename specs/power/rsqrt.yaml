op: Rsqrt
doc: 1 / sqrt(x).
inputs: [x]
aliases: {torch: [rsqrt]}
eager: 1 / np.sqrt(x)
expr: 1 / sqrt(x)
accuracy: {ulp: 1.5}
