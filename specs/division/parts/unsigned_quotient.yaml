op: UnsignedQuotient
doc: a / b rounded down, with the bits of both taken as unsigned, for a b that is not 0.
internal: true
inputs: [a, b]
types: [int]
eager: (np.asarray(a).astype(np.uint64) // np.asarray(b).astype(np.uint64)).astype(np.result_type(a, b))
unsigned: true
lanes:
  llvm:
    # Two estimates that fall just short, of the high bits and then of the low, and one more.
    int64: |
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
