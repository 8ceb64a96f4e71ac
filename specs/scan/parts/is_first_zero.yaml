op: IsFirstZero
doc: Whether an element is the first zero of its row.
internal: true
inputs: [x]
result: bool
eager: (x == 0) & (np.cumsum(x == 0, -1) == 1)
expr: (x == 0) & (cumsum(where(x == 0, 1, 0)) == 1)
accuracy: {ulp: 0}
