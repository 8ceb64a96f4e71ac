op: NextAfter
doc: The float next to x1 in the direction of x2, in their own dtype and not in its lane type.
inputs: [x1, x2]
aliases: {numpy: [nextafter], torch: [nextafter], overridable: [numpy, torch]}
substitutes:
  float16: next_float16
  bfloat16: next_bfloat16
  float8_e4m3: next_float8_e4m3
  float8_e5m2: next_float8_e5m2
eager: np.nextafter(x1, x2)
expr:
  float32: next_float(x1, x2, 1.1920928955078125e-07, 1.401298464324817e-45, 3.4028234663852886e+38)
  float64: next_float(x1, x2, 2.220446049250313e-16, 5e-324, 1.7976931348623157e+308)
# The oracle takes its step in a wider type.
domain: {x1: [-1e38, 1e38]}
accuracy: {ulp: 1}
