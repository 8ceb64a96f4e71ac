op: WeightedStep
doc: total plus weight * value, where a weight of 0 adds nothing, whatever the value.
internal: true
inputs: [weight, value, total]
eager: np.where(weight == 0, total, weight * value + total)
expr: where(weight != 0, mul_add(weight, value, total), total)
domain: {weight: [0, 1e6], value: [0, 1e6], total: [0, 1e6]}
accuracy: {ulp: 1.5}
