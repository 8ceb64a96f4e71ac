op: ScalarDiv
doc: A number divided by a tensor.
internal: true
inputs: [x]
scalars: {value: required}
types: [float, complex]
python: {operator: "/", reflected: true}
eager: value / x
expr: value / x
complex:
  accuracy: {ulp: 5}
accuracy: {ulp: 0.5}
