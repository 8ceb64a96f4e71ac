op: TruncatedQuotient
doc: a / b rounded towards zero, for a b that is not 0 or -1.
internal: true
inputs: [a, b]
types: [int]
eager: (a - np.fmod(a, b)) // b
unsigned: true
lanes:
  llvm:
    # There is no vector division of integers, but float64's is exact enough for int32.
    uint32: |
      $x = uitofp $F $a to <$N x double>
      $y = uitofp $F $b to <$N x double>
      $quotient = fdiv <$N x double> $x, $y
      $out = fptoui <$N x double> $quotient to $F
    int32: |
      $x = sitofp $F $a to <$N x double>
      $y = sitofp $F $b to <$N x double>
      $quotient = fdiv <$N x double> $x, $y
      $out = fptosi <$N x double> $quotient to $F
  ptx: div.$F $out, $a, $b;
  glsl: $a / $b
  msl: $a / $b
expr:
  uint64: unsigned_quotient(a, b)
  int64: where((a ^ b) < 0, -unsigned_quotient(abs(a), abs(b)), unsigned_quotient(abs(a), abs(b)))
