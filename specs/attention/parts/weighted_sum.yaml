op: WeightedSum
doc: The sum of weight * value along a row. A weight of 0 keeps out even a NaN or an infinity.
python: {function: false}
inputs: [weight, value]
eager: lf.row_sum(np.where(weight == 0, 0, weight * value))
reduce: {identity: 0, combine: add, step: weighted_step, quick_step: mul_add}
gradient: {weight: grad * value, value: grad * weight}
domain: {weight: [0, 100], value: [0, 100]}
accuracy: {rtol: 1e-5}
