op: Biquad
doc: A second-order recursive filter along time, with coefficients for each channel.
inputs: [x, b0, b1, b2, a1, a2]
axes: {x: [t, c], b0: [c], b1: [c], b2: [c], a1: [c], a2: [c], out: [t, c]}
eager: |
  padded = np.pad(x, [(0, 0)] * (x.ndim - 2) + [(2, 0), (0, 0)])
  y = padded * (0 * (b0 + b1 + b2 + a1 + a2))[..., None, :]
  for now in range(2, y.shape[-2]):
      fed = b0 * padded[..., now, :] + b1 * padded[..., now - 1, :] + b2 * padded[..., now - 2, :]
      y[..., now, :] = fed - a1 * y[..., now - 1, :] - a2 * y[..., now - 2, :]
  return y[..., 2:, :]
carry:
  y: {over: t, next: b0 * x + first}
  first: {over: t, next: b1 * x - a1 * (b0 * x + first) + second}
  second: {over: t, next: b2 * x - a2 * (b0 * x + first)}
expr: y
domain: {x: [0, 1], b0: [0, 1], b1: [0, 1], b2: [0, 1], a1: [-0.4, 0], a2: [-0.4, 0]}
accuracy: {rtol: 1e-4}
