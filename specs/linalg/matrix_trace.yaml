op: MatrixTrace
doc: The sum of each matrix's diagonal.
inputs: [a]
types: [int, float]
axes: {a: [i, j], out: []}
sizes: {d: "min(size(i), size(j))"}
eager: np.linalg.trace(a, dtype=a.dtype)
expr: sum(a[d, d], over=d)
domain: {a: [0, 10]}
accuracy: {rtol: 1e-5}
