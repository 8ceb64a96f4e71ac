op: QuantizeInt8
doc: Each row as int8, with the scale that restores it. A row of zeros has the scale 1.
inputs: [x]
let:
  peak: row_max(abs(x))
  step: where(peak == 0, 1, peak / 127)
results:
  values:
    dtype: int8
    expr: round(x / step)
    eager: >
      np.round(x / (step := np.where((peak := np.abs(x).max(-1, keepdims=True)) == 0, 1, peak / 127)))
  scale: {dtype: float32, expr: step, eager: step}
accuracy: {ulp: 1}
