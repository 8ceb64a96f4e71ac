op: ShrunkVar
doc: The variance of each row of x times row_headroom(x).
internal: true
inputs: [x]
scalars: {correction: 0}
eager: >
  np.sum((x - np.sum(x, -1, np.result_type(x, np.float64), keepdims=True) / x.shape[-1]) ** 2,
    -1, keepdims=True) / np.where(x.shape[-1] > correction, x.shape[-1] - correction, np.nan)
let:
  # Beside a large common offset the mean is too coarse; drift is what it missed.
  centered: row_centered(x)
  drift: row_sum(centered)
  squares: relu(row_sum(centered * centered) - drift * (drift / row_length))
  count: row_length - correction
expr: where(count > 0, squares / count, nan)
domain: {x: [-100, 100], correction: [0, 1]}
accuracy: {rtol: 1e-5}
