op: RowCentered
doc: |
  Of each row of x times scale, the deviations from its mean, and the sum of their squares.

  The scale is a power of two, usually 1, that keeps those squares and eps in range.
  A NaN that is skipped has a deviation of 0.
internal: true
inputs: [x]
scalars: {eps: 0}
attrs: {nans: [keep, skip]}
let:
  kept: where(isnan(x), 0, x) if nans == "skip" else x
  count: row_count(x) if nans == "skip" else row_length
  total: row_sum(detached(kept))
  # The sum of the magnitudes, times 2**-40 so that only an infinity makes it infinite.
  size: row_sum(abs(detached(kept) * 9.094947017729282e-13))
  scale: row_headroom(size, abs(eps))
  # If the total overflows, the mean magnitude on its side is within two deviations of the mean.
  fits: isfinite(total)
  rough: where(fits, total, where(isnan(total), 0, copysign(size, total))) / count
  shifted: mul_add(x, scale, -rough * (scale * where(fits, 1, 1099511627776)))
  centered: where(isnan(x), 0, shifted) if nans == "skip" else shifted
  # Beside a large common offset the mean is too coarse; drift is what it missed.
  drift: row_sum(centered) / count
  squares: row_sum(centered * centered) - row_sum(centered) * drift
results:
  deviation:
    expr: where(isnan(x), 0, centered - drift) if nans == "skip" else centered - drift
    eager: >
      (deviation := np.where((x != x) & (nans == "skip"), 0,
        (scaled := x * (scale := 1 / lf.row_unit(np.maximum(np.abs(x), np.sqrt(np.abs(eps))))))
        - (lf.nanmean(scaled) if nans == "skip" else lf.mean(scaled))))
  squares:
    expr: where(squares < 0, 0, squares)
    eager: lf.sum(deviation**2)
  scale:
    expr: scale
    eager: scale
