op: SumOfProducts
doc: The sum of a * b along named axes. Each product joins the total with one rounding.
internal: true
inputs: [a, b]
eager: lf.row_sum(a * b)
reduce: {identity: 0, combine: add, step: mul_add, fuses: {softmax: softmax_sum}}
gradient: {a: grad * b, b: grad * a}
domain: {a: [0, 100], b: [0, 100]}
accuracy: {rtol: 1e-5}
