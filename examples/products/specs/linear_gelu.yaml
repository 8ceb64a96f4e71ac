op: LinearGelu
doc: A dense layer and its activation.
inputs: [x, w, bias]
axes: {x: [m, k], w: [n, k], bias: [n], out: [m, n]}
eager: lf.gelu(x @ w.mT + bias[..., None, :], "tanh")
expr: gelu(sum(x * w, over=k) + bias)
domain: {x: [0, 1], w: [0, 1], bias: [0, 1]}
accuracy: {rtol: 1e-5}
