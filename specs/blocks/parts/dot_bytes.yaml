op: DotBytes
doc: total plus the products of a's first four unsigned bytes with b's signed ones.
internal: true
inputs: [total, a, b]
types: [int]
eager: >
  total + sum((a >> at & 255) * ((b >> at & 255 ^ 128) - 128) for at in range(0, 32, 8))
lanes:
  llvm:
    int32 if avx512_vnni: |
      $left = bitcast $F $a to <64 x i8>
      $right = bitcast $F $b to <64 x i8>
      $out = call $F @llvm.x86.avx512.vpdpbusd.512($F $total, <64 x i8> $left, <64 x i8> $right)
    int32 if avx_vnni: |
      $left = bitcast $F $a to <32 x i8>
      $right = bitcast $F $b to <32 x i8>
      $out = call $F @llvm.x86.avx512.vpdpbusd.256($F $total, <32 x i8> $left, <32 x i8> $right)
  ptx:
    int32: dp4a.u32.s32 $out, $a, $b, $total;
expr: dot_sevens(total, a, b) + (dot_sevens(0, a >> 7 & 0x01010101, b) << 7)
accuracy: {ulp: 0}
