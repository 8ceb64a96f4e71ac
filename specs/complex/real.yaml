op: Real
doc: A copy of the real part of x.
inputs: [x]
types: [bool, int, float, complex]
result: real
eager: np.real(x)
expr: x.real
accuracy: {ulp: 0}
