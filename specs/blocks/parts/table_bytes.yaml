op: TableBytes
doc: table_byte, of each of the first four bytes of codes.
internal: true
inputs: [codes]
scalars: {first: required, second: required, third: required, fourth: required}
types: [int]
eager: >
  np.int64(sum(lf.table_byte(np.int64(codes) >> at, first, second, third, fourth) << at for at in (0, 8, 16, 24)))
  .astype(codes.dtype)
lanes:
  llvm:
    int32 if avx512: |
      $nibbles = and $F $codes, splat (i32 252645135)
      $picks = bitcast $F $nibbles to <64 x i8>
      $low = shufflevector $F $first, $F $second, <2 x i32> <i32 0, i32 16>
      $high = shufflevector $F $third, $F $fourth, <2 x i32> <i32 0, i32 16>
      $words = shufflevector <2 x i32> $low, <2 x i32> $high, $F
        <i32 0, i32 1, i32 2, i32 3, i32 0, i32 1, i32 2, i32 3, i32 0, i32 1, i32 2, i32 3, i32 0, i32 1, i32 2, i32 3>
      $table = bitcast $F $words to <64 x i8>
      $bytes = call <64 x i8> @llvm.x86.avx512.pshuf.b.512(<64 x i8> $table, <64 x i8> $picks)
      $out = bitcast <64 x i8> $bytes to $F
    int32 if avx2: |
      $nibbles = and $F $codes, splat (i32 252645135)
      $picks = bitcast $F $nibbles to <32 x i8>
      $low = shufflevector $F $first, $F $second, <2 x i32> <i32 0, i32 8>
      $high = shufflevector $F $third, $F $fourth, <2 x i32> <i32 0, i32 8>
      $words = shufflevector <2 x i32> $low, <2 x i32> $high, $F
        <i32 0, i32 1, i32 2, i32 3, i32 0, i32 1, i32 2, i32 3>
      $table = bitcast $F $words to <32 x i8>
      $bytes = call <32 x i8> @llvm.x86.avx2.pshuf.b(<32 x i8> $table, <32 x i8> $picks)
      $out = bitcast <32 x i8> $bytes to $F
    int32 if aarch64: |
      $nibbles = and $F $codes, splat (i32 252645135)
      $picks = bitcast $F $nibbles to <16 x i8>
      $low = shufflevector $F $first, $F $second, <2 x i32> <i32 0, i32 4>
      $high = shufflevector $F $third, $F $fourth, <2 x i32> <i32 0, i32 4>
      $words = shufflevector <2 x i32> $low, <2 x i32> $high, $F
        <i32 0, i32 1, i32 2, i32 3>
      $table = bitcast $F $words to <16 x i8>
      $bytes = call <16 x i8> @llvm.aarch64.neon.tbl1(<16 x i8> $table, <16 x i8> $picks)
      $out = bitcast <16 x i8> $bytes to $F
expr: >
  table_byte(codes, first, second, third, fourth)
  | table_byte(codes >> 8, first, second, third, fourth) << 8
  | table_byte(codes >> 16, first, second, third, fourth) << 16
  | table_byte(codes >> 24, first, second, third, fourth) << 24
accuracy: {ulp: 0}
