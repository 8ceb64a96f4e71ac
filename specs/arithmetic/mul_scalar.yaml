op: MulScalar
doc: A tensor times a number.
internal: true
inputs: [x]
scalars: {value: required}
types: [bool, int, float, complex]
python: {operator: "*"}
eager: x * value
expr: x * value
complex:
  domain: {x: [-1e18, 1e18], value: [-1e18, 1e18]}
  accuracy: {ulp: 3}
accuracy: {ulp: 0.5}
