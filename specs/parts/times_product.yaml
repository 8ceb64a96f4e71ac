op: TimesProduct
doc: x * (a * b), where a * b may be up to 2**64 times the largest float. b is a power of two.
internal: true
inputs: [x, a, b]
eager: np.asarray(x, np.longdouble) * a * b
let:
  fits: a * b < inf
expr: x * (a * (b * where(fits, 1, 5.421010862427522e-20))) * where(fits, 1, 18446744073709551616.0)
