op: LargerSize
doc: The greater of abs(a) and abs(b), if neither is NaN.
internal: true
inputs: [a, b]
eager: np.where(np.abs(a) > np.abs(b), np.abs(a), np.abs(b))
expr: where(abs(a) > abs(b), abs(a), abs(b))
