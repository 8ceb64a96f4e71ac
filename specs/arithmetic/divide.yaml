op: Div
doc: True quotient of two tensors.
inputs: [a, b]
python: {operator: "/", inplace: true}
aliases: {numpy: [divide], torch: [div, divide], opmath: {cpu: [b], gpu: [b]}}
eager: a / b
propagates_nans: true
lanes:
  llvm: $out = fdiv $F $a, $b
  ptx: div.rn.$F $out, $a, $b;
  glsl:
    float if ieee: $a / $b
    # Vulkan allows 2.5 ULP. Divide the significands, and correct that by its remainder.
    float32: |
      uvec2 $bits = floatBitsToUint(vec2($a, $b));
      ivec2 $size = ivec2($bits & 0x7FFFFFFFu);
      ivec2 $lift = max(23 - findMSB($size | 1), 0);
      ivec2 $digits = $size << $lift & 0x7FFFFF | 0x800000;
      ivec2 $power = max($size >> 23, 1) - $lift;
      int $is_less = int($digits.x < $digits.y);
      int $top = $digits.x << $is_less;
      int $guess = int(float($top) / float($digits.y) * 16777216.0);
      int $missed = ($top << 24) - $guess * $digits.y;
      int $near = $guess + int(roundEven(float($missed) / float($digits.y)));
      int $rest = ($top << 24) - $near * $digits.y;
      int $quotient = $near + ($rest >> 31) << 1 | int($rest != 0);
      int $exponent = $power.x - $power.y - $is_less + 126;
      int $drop = 2 + clamp(-$exponent, 0, 26);
      int $rounded = $quotient + (1 << $drop - 1) - 1 + ($quotient >> $drop & 1) >> $drop;
      uint $finite = min(uint(clamp($exponent, 0, 255) << 23) + uint($rounded), 0x7F800000u);
      bvec2 $is_zero = equal($size, ivec2(0));
      bvec2 $is_inf = equal($size, ivec2(0x7F800000));
      bool $is_nan = max($size.x, $size.y) > 0x7F800000 || all($is_zero) || all($is_inf);
      uint $small = $is_zero.x || $is_inf.y ? 0u : $finite;
      uint $large = $is_inf.x || $is_zero.y ? 0x7F800000u : $small;
      uintBitsToFloat(($is_nan ? 0x7FC00000u : $large) | ($bits.x ^ $bits.y) & 0x80000000u)
  msl: $a / $b
gradient: {a: grad / b, b: -grad * out / b}
complex:
  # Smith's method, which never squares b.
  let:
    up: into_midrange(a.real, a.imag)
    down: into_midrange(b.real, b.imag)
    x: a.real * up
    y: a.imag * up
    is_wide: abs(b.real) >= abs(b.imag)
    major: where(is_wide, b.real, b.imag) * down
    minor: where(is_wide, b.imag, b.real) * down
    ratio: minor / major
    whole: major + minor * ratio
    real: where(is_wide, x + y * ratio, x * ratio + y) / whole * (down / up)
    imag: where(is_wide, y - x * ratio, y * ratio - x) / whole * (down / up)
    # NumPy scales nothing, and multiplies by a reciprocal.
    slope: where(is_wide, b.imag, b.real) / where(is_wide, b.real, b.imag)
    inverse: 1 / (where(is_wide, b.real, b.imag) + where(is_wide, b.imag, b.real) * slope)
    turned: >
      where(is_wide, (a.real + a.imag * slope, a.imag - a.real * slope),
        (a.real * slope + a.imag, a.imag * slope - a.real))
  expr: where(b == 0, (a.real * inf, a.imag * inf), (real, imag))
  numpy: where(b == 0, (a.real * inf, a.imag * inf), (turned.real * inverse, turned.imag * inverse))
  accuracy: {ulp: 5}
accuracy: {ulp: 0.5}
