op: Maximum
doc: The greater of two tensors. NaN wins, and 0 is greater than -0.
inputs: [a, b]
types: [bool, int, float]
aliases: {numpy: [maximum], torch: [maximum]}
eager: np.where(a == b, np.where(np.signbit(a), b, a), np.maximum(a, b))
unsigned: true
lanes:
  llvm:
    float: $out = call $F @llvm.maximum($F $a, $F $b)
    uint: $out = call $F @llvm.umax($F $a, $F $b)
    int: $out = call $F @llvm.smax($F $a, $F $b)
  ptx:
    float32 if sm_80: max.NaN.f32 $out, $a, $b;
    float: |
      .reg .pred $either;
      setp.nan.$F $either, $a, $b;
      max.$F $out, $a, $b;
      @$either add.rn.$F $out, $a, $b;
    int: max.$F $out, $a, $b;
  # The built-in max drops a NaN, and takes either zero.
  glsl:
    float: |
      $F $tie = uintBitsToFloat(floatBitsToUint($a) & floatBitsToUint($b));
      $F $winner = isnan($a) ? $a : $b;
      $F $ordered = $a > $b ? $a : $winner;
      $a == $b ? $tie : $ordered
    int: max($a, $b)
  msl:
    float: |
      $F $tie = as_type<$F>(as_type<$I>($a) & as_type<$I>($b));
      $a == $b ? $tie : $a > $b || isnan($a) ? $a : $b
    int: max($a, $b)
expr:
  bool: a | b
gradient:
  a: where(a == b, grad / 2, where(a < b, 0, grad))
  b: where(a == b, grad / 2, where(b < a, 0, grad))
accuracy: {ulp: 0}
