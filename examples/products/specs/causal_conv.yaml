op: CausalConv
doc: Each channel filtered by its own taps, which reach only backwards.
inputs: [{name: x, outside: 0}, w]
axes: {x: [c, t], w: [c, r], out: [c, t]}
eager: |
  taps, length = w.shape[-1], x.shape[-1]
  padded = np.pad(x, [(0, 0)] * (x.ndim - 1) + [(taps, 0)])
  total = np.zeros_like(x)
  for r in range(taps):
      total = total + w[..., r, None] * padded[..., r + 1 : r + 1 + length]
  return total
expr: sum(w * x[c, t + r - (size(r) - 1)], over=r)
domain: {x: [0, 1], w: [0, 1]}
accuracy: {rtol: 1e-5}
