op: ScalarSub
doc: A number minus a tensor.
internal: true
inputs: [x]
scalars: {value: required}
types: [int, float, complex]
python: {operator: "-", reflected: true}
eager: value - x
expr: value - x
accuracy: {ulp: 0.5}
