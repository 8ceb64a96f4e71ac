op: Reciprocal
doc: 1 / x.
inputs: [x]
types: [float, complex]
aliases: {numpy: [reciprocal], torch: [reciprocal]}
eager: 1 / x
expr: 1 / x
complex:
  let:
    is_wide: abs(x.real) >= abs(x.imag)
    major: where(is_wide, x.real, x.imag)
    minor: where(is_wide, x.imag, x.real)
    slope: minor / major
    whole: major + minor * slope
  numpy: (where(is_wide, 1, slope) / whole, -where(is_wide, slope, 1) / whole)
  # In complex64, NumPy overflows on the way.
  eager: 1 / x.astype(np.complex128)
  accuracy: {ulp: 5}
accuracy: {ulp: 0.5}
