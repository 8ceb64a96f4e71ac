op: Prod
doc: The product along the axes. Integers and bools multiply in 64 bits, unless dtype is given.
inputs: [x]
types: [int, float, complex]
python: {axis: all}
rows: {accumulates: true, regroups: true}
aliases: {numpy: [prod, multiply.reduce], torch: [prod], overridable: [torch]}
eager: np.prod(x, -1, keepdims=True)
reduce: {identity: 1, combine: multiply}
let:
  # Powers of two come out of the factors, so that no partial product leaves the range.
  reach: running_exponent(x)
  step: reach - shift_rows(reach, 0)
  factor: times_exp2(x, -step)
  before: cumprod(shift_rows(factor, 1))
  after: flip_rows(cumprod(shift_rows(flip_rows(factor), 1)))
gradient:
  x: times_exp2(before * after * grad, row_sum(step) - step)
complex:
  domain: {x: [0.707, 0.7072]}
domain: {x: [0.999, 1.001]}
# Every factor adds a rounding.
accuracy: {rtol: 1e-4}
