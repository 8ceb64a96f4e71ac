op: NearestHalf
doc: |
  A float64 number rounded once to float16, on a device that may have only float32.

  The caller gives it rounded to 11 digits, and to a multiple of the least float16.
internal: true
inputs: [x, by_digits, by_steps]
result: float16
eager: np.where(abs(x) < 2**-14, np.copysign(by_steps, x), np.where(abs(x) < 65536, by_digits, x))
expr: where(abs(x) < 6.103515625e-05, copysign(by_steps, x), where(abs(x) < 65536, by_digits, x))
