op: RightShift
doc: |
  a shifted right by b bits, keeping its sign.

  A count that is negative or too large gives 0, or -1 for a negative a.
inputs: [a, b]
types: [int]
python: {operator: ">>", inplace: true}
aliases: {numpy: [bitwise_right_shift]}
eager: a >> b
unsigned: true
lanes:
  llvm:
    uint32: |
      $fits = icmp ult $F $b, splat (i32 32)
      $shifted = lshr $F $a, $b
      $out = select $B $fits, $F $shifted, $F zeroinitializer
    uint64: |
      $fits = icmp ult $F $b, splat (i64 64)
      $shifted = lshr $F $a, $b
      $out = select $B $fits, $F $shifted, $F zeroinitializer
    int32: |
      $count = call $F @llvm.umin($F $b, $F splat (i32 31))
      $out = ashr $F $a, $count
    int64: |
      $count = call $F @llvm.umin($F $b, $F splat (i64 63))
      $out = ashr $F $a, $count
  # PTX reads the count as a u32, and clamps it.
  ptx:
    int32: shr.$F $out, $a, $b;
    int64: |
      .reg .b64 $limited;
      .reg .b32 $count;
      min.u64 $limited, $b, 64;
      cvt.u32.u64 $count, $limited;
      shr.$F $out, $a, $count;
  glsl: &c
    uint32: "$b < $F(32) ? $a >> ($b & $F(31)) : $F(0)"
    uint64: "$b < $F(64) ? $a >> ($b & $F(63)) : $F(0)"
    int32: $a >> min($I($b), $I(31))
    int64: $a >> min($I($b), $I(63))
  msl: *c
accuracy: {ulp: 0}
