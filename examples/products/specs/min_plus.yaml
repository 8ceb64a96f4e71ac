op: MinPlus
doc: The shortest path from each i to each j, by one step of a and one of b.
inputs: [a, b]
axes: {a: [i, k], b: [k, j], out: [i, j]}
types: [int, float]
eager: np.min(a[..., None] + b[..., None, :, :], -2)
expr: min(a + b, over=k)
accuracy: {ulp: 0.5}
