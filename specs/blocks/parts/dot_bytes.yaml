op: DotBytes
doc: total plus the products of a's first four unsigned bytes with b's signed ones.
internal: true
inputs: [total, a, b]
types: [int]
eager: >
  total + np.int64(sum((np.int64(a) >> at & 255) * np.int8(np.int64(b) >> at) for at in (0, 8, 16, 24)))
  .astype(a.dtype)
lanes:
  llvm:
    int32 if avx512_vnni: |
      $left = bitcast $F $a to <64 x i8>
      $right = bitcast $F $b to <64 x i8>
      $out = call $F @llvm.x86.avx512.vpdpbusd.512($F $total, <64 x i8> $left, <64 x i8> $right)
    # The top bits go apart, so that the sum of a pair never saturates.
    int32 if avx512: |
      $left = bitcast $F $a to <64 x i8>
      $right = bitcast $F $b to <64 x i8>
      $sevens = and <64 x i8> $left, splat (i8 127)
      $tops = and <64 x i8> $left, splat (i8 -128)
      $low_pairs = call <32 x i16> @llvm.x86.avx512.pmaddubs.w.512(<64 x i8> $sevens, <64 x i8> $right)
      $top_pairs = call <32 x i16> @llvm.x86.avx512.pmaddubs.w.512(<64 x i8> $tops, <64 x i8> $right)
      $low = call $F @llvm.x86.avx512.pmaddw.d.512(<32 x i16> $low_pairs, <32 x i16> splat (i16 1))
      $top = call $F @llvm.x86.avx512.pmaddw.d.512(<32 x i16> $top_pairs, <32 x i16> splat (i16 1))
      $fours = add $F $low, $top
      $out = add $F $total, $fours
    int32 if avx_vnni: |
      $left = bitcast $F $a to <32 x i8>
      $right = bitcast $F $b to <32 x i8>
      $out = call $F @llvm.x86.avx512.vpdpbusd.256($F $total, <32 x i8> $left, <32 x i8> $right)
    int32 if avx2: |
      $left = bitcast $F $a to <32 x i8>
      $right = bitcast $F $b to <32 x i8>
      $sevens = and <32 x i8> $left, splat (i8 127)
      $tops = and <32 x i8> $left, splat (i8 -128)
      $low_pairs = call <16 x i16> @llvm.x86.avx2.pmadd.ub.sw(<32 x i8> $sevens, <32 x i8> $right)
      $top_pairs = call <16 x i16> @llvm.x86.avx2.pmadd.ub.sw(<32 x i8> $tops, <32 x i8> $right)
      $low = call $F @llvm.x86.avx2.pmadd.wd(<16 x i16> $low_pairs, <16 x i16> splat (i16 1))
      $top = call $F @llvm.x86.avx2.pmadd.wd(<16 x i16> $top_pairs, <16 x i16> splat (i16 1))
      $fours = add $F $low, $top
      $out = add $F $total, $fours
    # Each byte of a less 128 is signed. Flipping cancels, where a was flipped to be unsigned.
    int32 if dotprod: |
      $lowered = xor $F $a, splat (i32 -2139062144)
      $left = bitcast $F $lowered to <16 x i8>
      $right = bitcast $F $b to <16 x i8>
      $most = call $F @llvm.aarch64.neon.sdot($F $total, <16 x i8> $left, <16 x i8> $right)
      $rest = call $F @llvm.aarch64.neon.sdot($F zeroinitializer, <16 x i8> splat (i8 -128), <16 x i8> $right)
      $out = sub $F $most, $rest
  ptx:
    int32: dp4a.u32.s32 $out, $a, $b, $total;
expr: dot_sevens(total, a, b) + (dot_sevens(0, a >> 7 & 0x01010101, b) << 7)
accuracy: {ulp: 0}
