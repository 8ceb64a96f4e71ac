op: MambaConv
doc: Mamba's causal convolution. Each channel has its own taps, and then comes SiLU.
inputs: [{name: x, outside: 0}, w, bias]
axes: {x: [t, c], w: [c, r], bias: [c], out: [t, c]}
eager: |
  taps, length = w.shape[-1], x.shape[-2]
  padded = np.pad(x.mT, [(0, 0)] * (x.ndim - 1) + [(taps, 0)])
  windows = padded[..., 1 + np.arange(length)[:, None] + np.arange(taps)]
  return lf.silu((windows * w[..., None, :]).sum(-1).mT + bias[..., None, :])
expr: silu(sum(w * x[t + r - (size(r) - 1), c], over=r) + bias)
domain: {x: [0, 1], w: [0, 1], bias: [0, 1]}
accuracy: {rtol: 1e-5}
