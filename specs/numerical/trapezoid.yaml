op: Trapezoid
doc: The integral of the samples y at the places x, by the trapezoid rule along the last axis.
inputs: [y, x]
axes: {y: [n], x: [n], out: []}
sizes: {s: "max(size(n) - 1, 0)"}
eager: np.trapezoid(y, x)
expr: sum((x[s + 1] - x[s]) * (y[s + 1] + y[s]) / 2, over=s)
domain: {y: [0, 1], x: [0, 1]}
accuracy: {atol: 1e-5}
