op: Pos
doc: A copy of the tensor.
inputs: [x]
types: [int, float, complex]
python: {operator: "+"}
aliases: {numpy: [positive]}
eager: +x
expr: x
accuracy: {ulp: 0}
