op: SelectiveScan
doc: Mamba's selective scan. Pass `state` as the next call's `start`, and a stream goes on.
inputs: [x, delta, a, b, c, skip, {name: start, default: 0}]
axes:
  x: [t, d]
  delta: [t, d]
  a: [d, n]
  b: [t, n]
  c: [t, n]
  skip: [d]
  start: [d, n]
  y: [t, d]
  state: [d, n]
carry:
  h: {over: t, start: start, next: exp(delta * a) * h + delta * x * b}
results:
  y:
    expr: sum(h * c, over=n) + skip * x
    eager: |
      decay = np.exp(delta[..., None] * a[..., None, :, :])
      h = (delta * x)[..., None] * b[..., None, :] + 0 * decay
      final = start + h.sum(-3) * 0
      for step in range(x.shape[-2]):
          final = h[..., step, :, :] = decay[..., step, :, :] * final + h[..., step, :, :]
      return (h * c[..., None, :]).sum(-1) + skip[..., None, :] * x
  state: {expr: "last(h, over=t)", eager: final}
domain: {x: [0, 1], delta: [0, 1], a: [-2, 0], b: [0, 1], c: [0, 1], skip: [0, 1], start: [0, 1]}
accuracy: {rtol: 1e-4}
