op: CumProd
doc: The running product along an axis. Integers and bools multiply in 64 bits, unless dtype is given.
inputs: [x]
types: [int, float, complex]
python: {axis: last}
rows: {accumulates: true}
aliases: {numpy: [cumprod, multiply.accumulate], torch: [cumprod]}
eager: np.cumprod(x, -1)
scan: {identity: 1, combine: multiply}
gradient:
  x: >
    where(x != 0, flip_rows(cumsum(flip_rows(grad * out))) / x,
      where(is_first_zero(x),
        flip_rows(cumsum(flip_rows(grad * cumprod(where(is_first_zero(x), 1, x))))), 0))
complex:
  domain: {x: [0.707, 0.7072]}
domain: {x: [0.999, 1.001]}
# Every factor adds a rounding.
accuracy: {rtol: 1e-4}
