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
    # Two estimates that fall just short, of the high bits and then of the low, and one more.
    uint64: |
      $y = uitofp $F $b to <$N x double>
      $inverse = fdiv <$N x double> splat (double 0x3FEFFFFFFFFFE000), $y
      $x = uitofp $F $a to <$N x double>
      $estimate = fmul <$N x double> $x, $inverse
      $scaled = fmul <$N x double> $estimate, splat (double 0x3EB0000000000000)
      $lowered = fsub <$N x double> $scaled, splat (double 0.5)
      $biased = fadd <$N x double> $lowered, splat (double 0x4338000000000000)
      $bits = bitcast <$N x double> $biased to $F
      $high = shl $F $bits, splat (i64 20)
      $taken = mul $F $high, $b
      $rest = sub $F $a, $taken
      $z = uitofp $F $rest to <$N x double>
      $ratio = fmul <$N x double> $z, $inverse
      $narrow = fptosi <$N x double> $ratio to <$N x i32>
      $low = zext <$N x i32> $narrow to $F
      $more = mul $F $low, $b
      $left = sub $F $rest, $more
      $fits = icmp uge $F $left, $b
      $one = zext $B $fits to $F
      $nearly = add $F $high, $low
      $out = add $F $nearly, $one
    int32: |
      $x = sitofp $F $a to <$N x double>
      $y = sitofp $F $b to <$N x double>
      $quotient = fdiv <$N x double> $x, $y
      $out = fptosi <$N x double> $quotient to $F
    int64: |
      $size = call $F @llvm.abs($F $a, i1 false)
      $divisor = call $F @llvm.abs($F $b, i1 false)
      $y = uitofp $F $divisor to <$N x double>
      $inverse = fdiv <$N x double> splat (double 0x3FEFFFFFFFFFE000), $y
      $x = uitofp $F $size to <$N x double>
      $estimate = fmul <$N x double> $x, $inverse
      $scaled = fmul <$N x double> $estimate, splat (double 0x3EB0000000000000)
      $lowered = fsub <$N x double> $scaled, splat (double 0.5)
      $biased = fadd <$N x double> $lowered, splat (double 0x4338000000000000)
      $bits = bitcast <$N x double> $biased to $F
      $high = shl $F $bits, splat (i64 20)
      $taken = mul $F $high, $divisor
      $rest = sub $F $size, $taken
      $z = uitofp $F $rest to <$N x double>
      $ratio = fmul <$N x double> $z, $inverse
      $narrow = fptosi <$N x double> $ratio to <$N x i32>
      $low = zext <$N x i32> $narrow to $F
      $more = mul $F $low, $divisor
      $left = sub $F $rest, $more
      $fits = icmp uge $F $left, $divisor
      $one = zext $B $fits to $F
      $nearly = add $F $high, $low
      $unsigned = add $F $nearly, $one
      $signs = xor $F $a, $b
      $differ = icmp slt $F $signs, zeroinitializer
      $negated = sub $F zeroinitializer, $unsigned
      $out = select $B $differ, $F $negated, $F $unsigned
  ptx: div.$F $out, $a, $b;
  glsl: $a / $b
  msl: $a / $b
