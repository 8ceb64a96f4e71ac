op: RowMean
doc: The mean of each row.
inputs: [x]
python: {function: false}
eager: np.sum(x, -1, np.result_type(x, np.float64), keepdims=True) / x.shape[-1]
expr: row_sum(x) / row_length
complex: (row_mean(x.real), row_mean(x.imag))
domain: {x: [0, 100]}
accuracy: {rtol: 1e-5}
