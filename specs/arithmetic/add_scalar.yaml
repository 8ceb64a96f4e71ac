op: AddScalar
doc: A tensor plus a number.
internal: true
inputs: [x]
scalars: {value: required}
types: [bool, int, float, complex]
python: {operator: "+"}
eager: x + value
expr: x + value
accuracy: {ulp: 0.5}
