op: DivScalar
doc: A tensor divided by a number.
internal: true
inputs: [x]
scalars: {value: required}
types: [float, complex]
python: {operator: "/"}
eager: x / value
expr: x / value
complex:
  accuracy: {ulp: 5}
accuracy: {ulp: 0.5}
