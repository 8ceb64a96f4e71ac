op: CumProd
doc: The running product along an axis. Integers and bools multiply in 64 bits, unless dtype is given.
inputs: [x]
types: [int, float, complex]
python: {axis: last}
rows: {accumulates: true}
aliases: {numpy: [cumprod, multiply.accumulate], torch: [cumprod]}
eager: np.cumprod(x, -1)
scan: {identity: 1, combine: multiply}
let:
  # The products that leave out the first zero, each as a float near 1 and a power of two.
  held: detached(x)
  zeros: cumsum(where(held == 0, 1, 0))
  reach: running_exponent(held)
  factor: times_exp2(where(is_first_zero(held), 1, held), shift_rows(reach, 0) - reach)
  term: unless_zero(detached(grad), detached(grad) * cumprod(factor))
  # Up to that zero, an element's gradient is the later terms over it. Past it, there is none.
  early: >
    flip_rows(scaled_cumsum(flip_rows(where(zeros == 0, term, 0)), flip_rows(reach), flip_rows(held)))
  late: row_sum(where(zeros == 0, 0, times_exp2(term, reach)))
gradient:
  x: cumprod_gradient(where(zeros == 0, early, where(is_first_zero(held), late, 0)), x, grad)
complex:
  domain: {x: [0.707, 0.7072]}
domain: {x: [0.999, 1.001]}
# Every factor adds a rounding.
accuracy: {rtol: 1e-4}
