op: FMA
doc: a * b + c, with the product kept exact.
inputs: [a, b, c]
# NumPy has no fused multiply-add. The product of two float32 is exact in float64, and a
# sum that is rounded to odd can be rounded again.
eager: >
  np.where(
    (np.abs(lost := (c - (c_part := (total := (product := np.asarray(
      a, np.longdouble if a.dtype == np.float64 else np.float64) * b) + c) - product))
      + (product - (total - c_part))) > 0) & (total / np.spacing(total) % 2 == 0),
    np.nextafter(total, lost * np.inf), total)
propagates_nans: true
lanes:
  llvm:
    float if fma: $out = call $F @llvm.fma($F $a, $F $b, $F $c)
    # Sum in float64 and round that to odd, so that narrowing it rounds only once.
    float32: |
      $x = fpext $F $a to <$N x double>
      $y = fpext $F $b to <$N x double>
      $z = fpext $F $c to <$N x double>
      $product = fmul <$N x double> $x, $y
      $sum = fadd <$N x double> $product, $z
      $z_part = fsub <$N x double> $sum, $product
      $product_part = fsub <$N x double> $sum, $z_part
      $z_lost = fsub <$N x double> $z, $z_part
      $product_lost = fsub <$N x double> $product, $product_part
      $lost = fadd <$N x double> $z_lost, $product_lost
      $inexact = fcmp one <$N x double> $lost, zeroinitializer
      $bits = bitcast <$N x double> $sum to <$N x i64>
      $lost_bits = bitcast <$N x double> $lost to <$N x i64>
      $signs = xor <$N x i64> $bits, $lost_bits
      $overshot = lshr <$N x i64> $signs, splat (i64 63)
      $truncated = sub <$N x i64> $bits, $overshot
      $odd = or <$N x i64> $truncated, splat (i64 1)
      $chosen = select $B $inexact, <$N x i64> $odd, <$N x i64> $bits
      $wide = bitcast <$N x i64> $chosen to <$N x double>
      $out = fptrunc <$N x double> $wide to $F
  ptx: fma.rn.$F $out, $a, $b, $c;
  glsl:
    # GLSL's fma need not be fused. This is the rounding to odd again.
    float32 if float64: |
      double $product = double($a) * double($b);
      double $sum = $product + double($c);
      double $c_part = $sum - $product;
      double $lost = (double($c) - $c_part) + ($product - ($sum - $c_part));
      uvec2 $bits = unpackDouble2x32($sum);
      uint $overshot = ($bits.y ^ unpackDouble2x32($lost).y) >> 31;
      uint $borrow = $overshot & uint($bits.x == 0u);
      double $odd = packDouble2x32(uvec2($bits.x - $overshot | 1u, $bits.y - $borrow));
      float(abs($lost) > 0.0 ? $odd : $sum)
  msl: fma($a, $b, $c)
expr:
  float64: emulated_fma(a, b, c)
gradient: {a: grad * b, b: grad * a, c: grad}
accuracy: {ulp: 0.5}
