op: Maximum
doc: The greater of two tensors. NaN wins, and 0 is greater than -0.
inputs: [a, b]
types: [bool, int, float]
aliases: {numpy: [maximum], torch: [maximum]}
eager: np.where(a == b, np.where(np.signbit(a), b, a), np.maximum(a, b))
unsigned: true
lanes:
  llvm:
    # Half as many instructions as LLVM's own.
    float32 if avx512: |
      $chosen = call $F @llvm.x86.avx512.mask.range.ps.512($F $a, $F $b, i32 5, $F poison, i16 -1, i32 4)
      $has_nan = fcmp uno $F $a, $b
      $out = select $B $has_nan, $F bitcast ($I splat (i32 2143289344) to $F), $F $chosen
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
