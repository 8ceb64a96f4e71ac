op: DotSevens
doc: total plus the products of the low seven bits of a's first four bytes with b's signed bytes.
internal: true
inputs: [total, a, b]
types: [int]
eager: >
  total + np.int64(sum((np.int64(a) >> at & 127) * np.int8(np.int64(b) >> at) for at in (0, 8, 16, 24)))
  .astype(a.dtype)
lanes:
  llvm:
    int32 if avx512_vnni: |
      $sevens = and $F $a, splat (i32 2139062143)
      $left = bitcast $F $sevens to <64 x i8>
      $right = bitcast $F $b to <64 x i8>
      $out = call $F @llvm.x86.avx512.vpdpbusd.512($F $total, <64 x i8> $left, <64 x i8> $right)
    # With seven bits, the sum of a pair never saturates.
    int32 if avx512: |
      $sevens = and $F $a, splat (i32 2139062143)
      $left = bitcast $F $sevens to <64 x i8>
      $right = bitcast $F $b to <64 x i8>
      $pairs = call <32 x i16> @llvm.x86.avx512.pmaddubs.w.512(<64 x i8> $left, <64 x i8> $right)
      $fours = call $F @llvm.x86.avx512.pmaddw.d.512(<32 x i16> $pairs, <32 x i16> splat (i16 1))
      $out = add $F $total, $fours
    int32 if avx_vnni: |
      $sevens = and $F $a, splat (i32 2139062143)
      $left = bitcast $F $sevens to <32 x i8>
      $right = bitcast $F $b to <32 x i8>
      $out = call $F @llvm.x86.avx512.vpdpbusd.256($F $total, <32 x i8> $left, <32 x i8> $right)
    int32 if avx2: |
      $sevens = and $F $a, splat (i32 2139062143)
      $left = bitcast $F $sevens to <32 x i8>
      $right = bitcast $F $b to <32 x i8>
      $pairs = call <16 x i16> @llvm.x86.avx2.pmadd.ub.sw(<32 x i8> $left, <32 x i8> $right)
      $fours = call $F @llvm.x86.avx2.pmadd.wd(<16 x i16> $pairs, <16 x i16> splat (i16 1))
      $out = add $F $total, $fours
    int32 if dotprod: |
      $sevens = and $F $a, splat (i32 2139062143)
      $left = bitcast $F $sevens to <16 x i8>
      $right = bitcast $F $b to <16 x i8>
      $out = call $F @llvm.aarch64.neon.sdot($F $total, <16 x i8> $left, <16 x i8> $right)
  ptx:
    int32: |
      .reg .b32 $sevens;
      and.b32 $sevens, $a, 0x7F7F7F7F;
      dp4a.u32.s32 $out, $sevens, $b, $total;
expr: >
  total + (a & 127) * ((b & 255 ^ 128) - 128)
  + (a >> 8 & 127) * ((b >> 8 & 255 ^ 128) - 128)
  + (a >> 16 & 127) * ((b >> 16 & 255 ^ 128) - 128)
  + (a >> 24 & 127) * ((b >> 24 & 255 ^ 128) - 128)
accuracy: {ulp: 0}
