op: Prod
doc: The product along the axes. Integers and bools multiply in 64 bits, unless dtype is given.
inputs: [x]
types: [int, float, complex]
python: {axis: all}
rows: {accumulates: true, regroups: true}
aliases: {numpy: [prod, multiply.reduce]}
eager: np.prod(x, -1, keepdims=True)
reduce: {identity: 1, combine: multiply}
# At a zero, it is the others' product. With two, that is the other zero, for the second derivative.
gradient:
  x: >
    grad * where(x != 0, out / x, prod(where(x == 0, 1, x))
      * table(row_sum(where(x == 0, 1, 0)) - 1, 1, row_sum(where(x == 0, x, 0)) - x, 0))
complex:
  domain: {x: [0.707, 0.7072]}
domain: {x: [0.999, 1.001]}
# Every factor adds a rounding.
accuracy: {rtol: 1e-4}
