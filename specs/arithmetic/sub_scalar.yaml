op: SubScalar
doc: A tensor minus a number.
internal: true
inputs: [x]
scalars: {value: required}
types: [int, float, complex]
python: {operator: "-"}
eager: x - value
expr: x - value
accuracy: {ulp: 0.5}
