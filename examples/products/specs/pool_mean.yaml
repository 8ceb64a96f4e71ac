op: PoolMean
doc: The mean of each window.
inputs: [x]
scalars: {width: {type: int}, stride: {type: int}}
axes: {x: [s], out: [t]}
sizes: {r: width, t: (size(s) - width) // stride + 1}
requires: [width >= 1, stride >= 1, size(s) >= width]
eager: np.lib.stride_tricks.sliding_window_view(x, width, -1)[..., ::stride, :].mean(-1)
expr: mean(x[t * stride + r], over=r)
domain: {x: [0, 1]}
accuracy: {rtol: 1e-5}
