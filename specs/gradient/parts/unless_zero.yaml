op: UnlessZero
doc: A gradient, or 0 where the one that it came from is 0, so that an unused NaN stays out.
internal: true
inputs: [source, value]
eager: np.where(source == 0, 0, value)
expr: where(source == 0, 0, value)
# The value is still in proportion to its source there.
gradient: {source: 0, value: grad}
accuracy: {ulp: 0}
