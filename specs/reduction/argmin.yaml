op: ArgMin
doc: |
  The position of the first least value along an axis, or of the first NaN.

  With no axis, the position is in the flattened tensor.
inputs: [x]
types: [int, float]
result: int64
python: {axis: all, method: true}
rows: {refuses_empty: true, locates: min}
aliases: {numpy: [argmin], torch: [argmin], overridable: [torch]}
eager: np.argmin(x, -1, keepdims=True)
expr: row_min(where((x == row_min(x)) | isnan(x), column, 0x7FFFFFFFFFFFFFFF))
accuracy: {ulp: 0}
