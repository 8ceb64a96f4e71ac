op: SoftmaxSum
doc: The sum of softmax(score) * value along a row. A score of -inf keeps its value out.
internal: true
inputs: [score, value]
eager: lf.weighted_sum(lf.softmax(score), value)
let: {totals: "softmax_totals(score, value)"}
expr: totals.weighted / totals.total
domain: {score: [-20, 20], value: [1, 2]}
accuracy: {rtol: 1e-5}
