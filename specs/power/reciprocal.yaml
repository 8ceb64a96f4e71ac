op: Reciprocal
doc: 1 / x.
inputs: [x]
types: [float, complex]
aliases: {numpy: [reciprocal], torch: [reciprocal]}
eager: 1 / x
expr: 1 / x
complex:
  accuracy: {ulp: 5}
accuracy: {ulp: 0.5}
