op: Atanh
doc: Inverse hyperbolic tangent.
inputs: [x]
aliases: {numpy: [arctanh], torch: [atanh, arctanh]}
eager: np.arctanh(x)
let:
  size: abs(x)
expr: copysign(0.5 * log1p((size + size) / (1 - size)), x)
gradient: {x: grad / ((1 - x) * (1 + x))}
complex:
  let:
    size: abs(x.real)
    gap: 1 - size
    # Beside the poles, the square of the imaginary part may underflow.
    is_at_pole: (gap == 0) & (abs(x.imag) < 1e-9)
    usual: 0.25 * log1p(4 * size / (gap * gap + x.imag * x.imag))
    near: where(is_at_pole, 0.5 * (0.6931471805599453 - log(abs(x.imag))), usual)
    far: where(isinf(x), 0, size / abs(x) / abs(x))
    real: where(is_far(x.real, x.imag), far, where(size == 0, 0, near))
    angle: 0.5 * atan2(2 * x.imag, gap * (1 + size) - x.imag * x.imag)
    is_vertical: is_far(x.real, x.imag) & ~isnan(x.imag)
    # It falls short of a right angle by the imaginary part of 1 / x.
    steep: pi / 2 - where(isinf(x), 0, abs(x.imag) / abs(x) / abs(x))
  expr: (copysign(real, x.real), where(is_vertical, copysign(steep, x.imag), angle))
  accuracy: {ulp: 8}
accuracy: {ulp: 4}
