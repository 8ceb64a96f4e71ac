op: SpreadNibble
doc: Four bytes, each of which is `unit` or 0, as one of the low four bits of x says.
internal: true
inputs: [x]
scalars: {unit: 1}
types: [int]
eager: sum((x >> at & 1) << 8 * at for at in range(4)) * unit
lanes:
  llvm:
    int32 if avx512: |
      $table = mul $F $unit,
        <i32 0, i32 1, i32 256, i32 257, i32 65536, i32 65537, i32 65792, i32 65793,
         i32 16777216, i32 16777217, i32 16777472, i32 16777473, i32 16842752, i32 16842753, i32 16843008, i32 16843009>
      $out = call $F @llvm.x86.avx512.permvar.si.512($F $table, $F $x)
# The product is four copies of the bits, each seven places on from the last.
expr: ((x & 15) * 0x204081 & 0x01010101) * unit
accuracy: {ulp: 0}
