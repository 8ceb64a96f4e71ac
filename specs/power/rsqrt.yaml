op: Rsqrt
doc: 1 / sqrt(x).
inputs: [x]
aliases: {torch: [rsqrt]}
eager: 1 / np.sqrt(x)
expr: 1 / sqrt(x)
gradient: {x: grad * -0.5 * out * out * out}
accuracy: {ulp: 1.5}
