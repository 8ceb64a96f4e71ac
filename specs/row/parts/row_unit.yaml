op: RowUnit
doc: |
  The power of two at or below each row's largest finite magnitude.

  Only eager forms call it. They divide by it, so that their sums and squares stay in range.
internal: true
inputs: [x]
eager: >
  np.ldexp(0.5, np.frexp(np.max(np.where(np.isfinite(x), np.abs(x), 0), -1, keepdims=True, initial=0))[1])
