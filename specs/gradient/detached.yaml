op: Detached
doc: x itself, through which no gradient flows. In Python it is stop_gradient.
inputs: [x]
types: [bool, int, float, complex]
python: {function: false}
eager: x
expr: x
gradient: {x: 0}
accuracy: {ulp: 0}
