op: SearchRow
doc: Where each value would go in one sorted row.
internal: true
inputs: [row, value]
attrs: {side: [left, right]}
types: [bool, int, float]
result: int64
eager: np.searchsorted(row, value, side)
external:
  signature: (n),()->()
