op: NanMean
doc: The mean along the axes, leaving out NaN. NaN if nothing is left.
inputs: [x]
python: {axis: all}
aliases: {numpy: [nanmean]}
eager: lf.row_average(np.where(x == x, x, 0), np.sum(x == x, -1, keepdims=True))
expr: row_average(where(isnan(x), 0, x), row_count(x))
domain: {x: [0, 100]}
accuracy: {rtol: 1e-5}
