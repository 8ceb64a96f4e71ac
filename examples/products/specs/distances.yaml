op: Distances
doc: The distance from each point of x to each of y.
inputs: [x, y]
axes: {x: [i, d], y: [j, d], out: [i, j]}
eager: np.sqrt(np.sum((x[..., None, :] - y[..., None, :, :]) ** 2, -1))
expr: sqrt(sum((x - y) ** 2, over=d))
accuracy: {rtol: 1e-5}
