op: NanVar
doc: The variance along the axes, leaving out NaN, with correction taken off the count.
inputs: [x]
scalars: {correction: 0}
python: {axis: all}
aliases: {numpy: [nanvar], keywords: {ddof: correction}}
eager: >
  lf.sum(np.where(x == x, x - lf.nanmean(x), 0) ** 2)
  / np.where((count := np.sum(x == x, -1, keepdims=True) - correction) > 0, count, np.nan)
let:
  # Beside a large common offset the mean is too coarse; drift is what it missed.
  centered: where(isnan(x), 0, x - nanmean(x))
  drift: row_sum(centered)
  squares: relu(row_sum(centered * centered) - drift * (drift / row_count(x)))
  count: row_count(x) - correction
expr: where(count > 0, squares / count, nan)
domain: {x: [-100, 100], correction: [0, 1]}
accuracy: {rtol: 1e-5}
