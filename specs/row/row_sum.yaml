op: RowSum
doc: The sum of each row.
inputs: [x]
types: [int, float]
python: {function: false}
eager: >
  np.sum(x, -1, np.result_type(x, np.float64) if x.dtype.kind in "fc" else x.dtype,
    keepdims=True)
reduce: {identity: 0, combine: add, fuses: {multiply: sum_of_products, square: sum_of_squares}}
gradient: {x: grad}
complex: (row_sum(x.real), row_sum(x.imag))
domain: {x: [0, 100]}
accuracy: {rtol: 1e-5}
