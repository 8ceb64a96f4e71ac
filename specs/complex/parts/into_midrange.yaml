op: IntoMidrange
doc: A power of two, usually 1, that takes a + bi away from both ends of the range.
internal: true
inputs: [a, b]
eager: >
  np.where((size := lf.larger_size(a, b)) > (4.4e307 if a.dtype == np.float64 else 8.5e37), 0.25,
    np.where(size < (1e-290 if a.dtype == np.float64 else 1e-28), 2.0**60, 1))
let:
  size: larger_size(a, b)
expr: >
  where(size > by_precision(8.5e37, 4.4e307), 0.25,
  where(size < by_precision(1e-28, 1e-290), 1152921504606846976, 1))
