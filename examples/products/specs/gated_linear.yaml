op: GatedLinear
doc: Two dense layers on one input, of which the first gates the second, as in SwiGLU.
inputs: [x, gate, up]
axes: {x: [m, k], gate: [n, k], up: [n, k], out: [m, n]}
eager: lf.silu(x @ gate.mT) * (x @ up.mT)
expr: silu(sum(x * gate, over=k)) * sum(x * up, over=k)
domain: {x: [0, 1], gate: [0, 1], up: [0, 1]}
accuracy: {rtol: 1e-5}
