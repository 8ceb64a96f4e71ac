op: Sqrt
doc: Square root.
inputs: [x]
aliases: {numpy: [sqrt], torch: [sqrt]}
eager: np.sqrt(x)
propagates_nans: true
lanes:
  llvm: $out = call $F @llvm.sqrt($F $x)
  ptx: sqrt.rn.$F $out, $x;
  glsl:
    float if ieee: sqrt($x)
    # Vulkan allows a few ULP. Take the significand's root, and correct it by its remainder.
    float32: |
      int $bits = floatBitsToInt($x);
      int $lift = max(23 - findMSB($bits | 1), 0);
      int $power = max($bits >> 23, 1) - $lift + 127;
      int $digits = ($bits << $lift & 0x7FFFFF | 0x800000) << ($power & 1);
      int $guess = int(sqrt(float($digits) * 8388608.0));
      int $missed = ($digits << 23) - $guess * $guess;
      int $near = $guess + int(roundEven(float($missed) / float(2 * $guess)));
      int $rest = ($digits << 23) - $near * $near;
      int $root = $near + int($rest > $near) - int($rest <= -$near);
      int $finite = (($power >> 1) - 1 << 23) + $root;
      bool $is_own_root = $bits << 1 == 0 || $bits >= 0x7F800000;
      intBitsToFloat($is_own_root ? $bits : $bits < 0 ? 0x7FC00000 : $finite)
  msl: sqrt($x)
gradient: {x: grad * 0.5 / out}
complex:
  let:
    scale: into_midrange(x.real, x.imag)
    length: hypot(x.real * scale, x.imag * scale)
    major: sqrt(0.5 * (length + abs(x.real) * scale)) / sqrt(scale)
    minor: where(isinf(x.imag), inf, where(x == 0, 0, abs(x.imag) / (major + major)))
    # An infinite imaginary part wins over NaN.
    larger: where(isinf(x.imag), inf, major)
  expr: >
    (where(x.real < 0, minor, larger), copysign(where(x.real < 0, larger, minor), x.imag))
  accuracy: {ulp: 3}
accuracy: {ulp: 0.5}
