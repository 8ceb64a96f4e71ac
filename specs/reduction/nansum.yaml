op: NanSum
doc: The sum along the axes, leaving out NaN.
inputs: [x]
types: [int, float]
python: {axis: all}
rows: {accumulates: true}
aliases: {numpy: [nansum]}
eager: lf.sum(np.where(x != x, 0, x))
expr: row_sum(where(isnan(x), 0, x))
domain: {x: [0, 100]}
accuracy: {rtol: 1e-5}
