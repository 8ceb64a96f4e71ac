op: Cube
doc: pow(x, 3).
internal: true
inputs: [x]
types: [int, float, complex]
eager: x**3
expr: x * x * x
complex:
  eager: x * x * x
  domain: {x: [-1e12, 1e12]}
  accuracy: {ulp: 6}
accuracy: {ulp: 1.5}
