op: Remainder
doc: |
  What floor_divide leaves, with the sign of b, as Python's % gives it.

  An integer's remainder by zero is 0.
inputs: [a, b]
types: [int, float]
python: {operator: "%", inplace: true}
aliases: {numpy: [remainder], torch: [remainder], overridable: [torch]}
eager: a % b
let:
  rest: floor_residue(a, b)
  plain: where(rest * copysign(1, b) < 0, rest + b, rest)
expr:
  float: copysign(rarely(~is_plain_division(a, b), any_remainder(a, b), plain), b)
  int: where(b == 0, 0, a - a // b * b)
gradient: {a: grad, b: -grad * (a // b)}
accuracy: {ulp: 0.5}
