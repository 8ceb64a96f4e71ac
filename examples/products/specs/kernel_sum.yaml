op: KernelSum
doc: At each point of x, the sum of Gaussians that are centred on the points of y.
inputs: [x, y, weight]
scalars: {width: 1}
axes: {x: [i, d], y: [j, d], weight: [j], out: [i]}
eager: |
  squares = np.sum((x[..., None, :] - y[..., None, :, :]) ** 2, -1)
  return np.sum(np.exp(squares / (-2 * width**2)) * weight[..., None, :], -1)
expr: sum(exp(sum((x - y) ** 2, over=d) * (-0.5 / width**2)) * weight, over=j)
domain: {x: [0, 1], y: [0, 1], weight: [0, 1], width: [1, 4]}
accuracy: {rtol: 1e-4}
