op: NanMin
doc: The least value along the axes, leaving out NaN. NaN if nothing is left.
inputs: [x]
types: [int, float]
python: {axis: all}
rows: {regroups: true, refuses_empty: true}
aliases: {numpy: [nanmin]}
eager: np.fmin.reduce(x, -1, keepdims=True)
expr:
  float: where(row_count(x) > 0, row_min(where(isnan(x), inf, x)), nan)
  int: row_min(x)
gradient:
  x: where(x == out, grad / row_sum(where(x == out, 1, 0)), 0)
accuracy: {ulp: 0}
