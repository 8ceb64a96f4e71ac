op: SiLU
doc: x times its own sigmoid.
inputs: [x]
aliases: {torch: [silu]}
eager: x / (1 + np.exp(-x))
expr: x * sigmoid(x)
gradient: {x: grad * (sigmoid(x) + x * sigmoid_slope(x))}
# Below -87, or -708 in float64, the sigmoid is subnormal.
accuracy: {ulp: 4, atol: 1e-36, float64: {ulp: 4, atol: 1e-320}}
