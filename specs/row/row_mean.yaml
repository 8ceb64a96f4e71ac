op: RowMean
doc: The mean of each row.
inputs: [x]
python: {function: false}
eager: lf.sum(x) / x.shape[-1] if x.dtype.kind == "c" else lf.row_average(x, x.shape[-1])
expr: row_average(x, row_length)
complex: (row_mean(x.real), row_mean(x.imag))
domain: {x: [0, 100]}
accuracy: {rtol: 1e-5}
