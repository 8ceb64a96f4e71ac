op: Linear
doc: x @ w.mT + bias, as a dense layer computes it. Either of x and w may be blocks.
inputs: [x, w, {name: bias, default: 0}]
axes: {x: ["m?", k], w: [n, k], bias: ["m?", n], out: ["m?", n]}
types: [int, float]
eager: x @ w.mT + bias
expr: sum(x * w, over=k) + bias
domain: {x: [0, 10], w: [0, 10], bias: [0, 10]}
accuracy: {rtol: 1e-5}
