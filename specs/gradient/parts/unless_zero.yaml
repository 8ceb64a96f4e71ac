op: UnlessZero
doc: A gradient, or 0 where the one that it came from is 0, so that an unused NaN stays out.
internal: true
inputs: [source, value]
eager: np.where(source == 0, 0, value)
expr: where(source == 0, 0, value)
# A value of 0 still changes with its source. A NaN that was kept out stays out of later derivatives.
gradient:
  source: 0
  value: where((source == 0) & isnan(value), 0, grad)
accuracy: {ulp: 0}
