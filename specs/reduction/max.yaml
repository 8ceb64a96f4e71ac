op: Max
doc: The greatest value along the axes, or NaN if there is one.
inputs: [x]
types: [bool, int, float]
python: {axis: all, method: true}
rows: {regroups: true, refuses_empty: true}
aliases: {numpy: [max, amax, maximum.reduce], torch: [amax]}
eager: np.max(x, -1, keepdims=True)
expr:
  bool: any(x)
  any: row_max(x)
accuracy: {ulp: 0}
