op: SumOfSquares
doc: The sum of x * x along named axes. Each square joins the total with one rounding.
internal: true
inputs: [x]
eager: lf.row_sum(x * x)
expr: sum_of_products(x, x)
domain: {x: [0, 100]}
accuracy: {rtol: 1e-5}
