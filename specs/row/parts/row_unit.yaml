op: RowUnit
doc: |
  A power of two for each row, usually 1, within about 2**40 of its largest finite magnitude.

  Only eager forms call it. They divide by it, so that their sums and squares stay in range.
internal: true
inputs: [x]
eager: >
  2.0 ** np.clip(40 * np.trunc(np.frexp(
    np.max(np.where(np.isfinite(x), np.abs(x), 0), -1, keepdims=True, initial=0))[1] / 40), -1000, 1000)
