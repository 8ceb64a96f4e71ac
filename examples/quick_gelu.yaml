op: QuickGELU
doc: A cheaper approximation of GELU.
inputs: [x]
eager: x / (1 + np.exp(-1.702 * x))  # the truth, in NumPy
expr: x * sigmoid(1.702 * x)         # the kernel, from other ops
domain: {x: [-20, 20]}
accuracy: {rtol: 1e-5}
