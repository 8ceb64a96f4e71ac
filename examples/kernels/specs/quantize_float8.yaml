op: QuantizeFloat8
doc: Each row as float8_e4m3, with the scale that restores it. A row of zeros has the scale 1.
inputs: [x]
let:
  peak: row_max(abs(x))
  step: where(peak == 0, 1, peak / 448)
results:
  values:
    dtype: float8_e4m3
    expr: x / step
    eager: >
      x / (step := np.where((peak := np.abs(x).max(-1, keepdims=True)) == 0, 1, peak / 448))
  scale: {dtype: float32, expr: step, eager: step}
accuracy: {ulp: 1}
