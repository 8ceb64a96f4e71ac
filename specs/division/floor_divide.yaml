op: FloorDiv
doc: |
  The floor of a / b, as Python's // gives it.

  An integer divided by zero is 0.
inputs: [a, b]
types: [int, float]
python: {operator: "//", inplace: true}
aliases: {numpy: [floor_divide], torch: [floor_divide], opmath: {cpu: [b], gpu: [b]}, overridable: [torch]}
eager: a // b
let:
  # Dividing by these two can trap. a * b is the answer for both.
  is_unsafe: (b == 0) | (b == -1)
  divisor: where(is_unsafe, 1, b)
  truncated: truncated_quotient(a, divisor)
  rest: a - truncated * divisor
  is_high: (rest != 0) & ((rest ^ b) < 0)
expr:
  float: rarely(~is_plain_division(a, b), any_floor_quotient(a, b), floor_quotient(a, b))
  uint: where(b == 0, 0, truncated_quotient(a, where(b == 0, 1, b)))
  int: where(is_unsafe, a * b, where(is_high, truncated - 1, truncated))
gradient: {a: 0, b: 0}
accuracy: {ulp: 0.5}
