op: Polyval
doc: A polynomial at x, by Horner's rule. The coefficients p start from the highest power.
inputs: [p, x]
types: [int, float]
axes: {p: [k], x: [], out: []}
eager: np.polyval(np.moveaxis(p, -1, 0), x + np.zeros(p.shape[:-1], p.dtype))
carry:
  total: {over: k, next: total * x + p}
expr: last(total, over=k)
domain: {p: [0, 10], x: [0, 1]}
accuracy: {rtol: 1e-5}
