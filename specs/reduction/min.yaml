op: Min
doc: The least value along the axes, or NaN if there is one.
inputs: [x]
types: [bool, int, float]
python: {axis: all, method: true}
rows: {regroups: true, refuses_empty: true}
aliases: {numpy: [min, amin, minimum.reduce], torch: [amin]}
eager: np.min(x, -1, keepdims=True)
expr:
  bool: all(x)
  any: row_min(x)
accuracy: {ulp: 0}
