op: Sign
doc: -1, 0 or 1, as x is negative, zero or positive. NaN passes through.
inputs: [x]
types: [int, float]
aliases: {numpy: [sign]}
eager: np.sign(x)
expr: where(x > 0, 1, where(x < 0, -1, abs(x)))
gradient: {x: 0}
complex:
  let:
    scale: into_midrange(x.real, x.imag)
    length: hypot(x.real * scale, x.imag * scale)
    endless: >
      where(isinf(x.real), where(isinf(x.imag), (nan, nan), (sign(x.real), 0)),
        (0, where(x.imag > 0, 1, -1)))
  expr: where(x == 0, (0, 0), (x.real * scale / length, x.imag * scale / length))
  numpy: where(x == 0, (0, 0), where(isinf(abs(x)), endless, (x.real / abs(x), x.imag / abs(x))))
  domain: {x: [-1e308, 1e308]}
  accuracy: {ulp: 3}
accuracy: {ulp: 0}
