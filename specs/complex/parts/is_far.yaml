op: IsFar
doc: Whether 1 counts for nothing beside the square of a + bi.
internal: true
inputs: [a, b]
result: bool
eager: (np.abs(a) > 1e9) | (np.abs(b) > 1e9)
expr: (abs(a) > 1e9) | (abs(b) > 1e9)
