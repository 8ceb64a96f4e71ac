op: Imag
doc: A copy of the imaginary part of x.
inputs: [x]
types: [bool, int, float, complex]
result: real
eager: np.imag(x)
expr: x.imag
accuracy: {ulp: 0}
