op: Reciprocal
doc: 1 / x.
inputs: [x]
types: [float, complex]
aliases: {numpy: [reciprocal], torch: [reciprocal]}
eager: 1 / x
expr: 1 / x
complex:
  # In complex64, NumPy overflows on the way.
  eager: 1 / x.astype(np.complex128)
  accuracy: {ulp: 5}
accuracy: {ulp: 0.5}
