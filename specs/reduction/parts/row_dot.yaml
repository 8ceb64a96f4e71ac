op: RowDot
doc: The sum of the products along each row, rounded once.
internal: true
inputs: [a, b]
types: [int, float, complex]
eager: lf.row_sum(a * b)
expr: row_sum(a * b)
domain: {a: [0, 100], b: [0, 100]}
accuracy: {rtol: 1e-5}
