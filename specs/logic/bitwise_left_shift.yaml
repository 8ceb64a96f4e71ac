op: LeftShift
doc: a shifted left by b bits. A count that is negative or too large gives 0.
inputs: [a, b]
types: [int]
python: {operator: "<<", inplace: true}
aliases: {numpy: [bitwise_left_shift]}
eager: a << b
unsigned: true
lanes:
  llvm:
    int32: |
      $fits = icmp ult $F $b, splat (i32 32)
      $shifted = shl $F $a, $b
      $out = select $B $fits, $F $shifted, $F zeroinitializer
    int64: |
      $fits = icmp ult $F $b, splat (i64 64)
      $shifted = shl $F $a, $b
      $out = select $B $fits, $F $shifted, $F zeroinitializer
  # PTX reads the count as a u32, and clamps it.
  ptx:
    int32: shl.b32 $out, $a, $b;
    int64: |
      .reg .b64 $limited;
      .reg .b32 $count;
      min.u64 $limited, $b, 64;
      cvt.u32.u64 $count, $limited;
      shl.b64 $out, $a, $count;
  glsl: &c
    int32: "$I($b) < $I(32) ? $F($I($a) << ($I($b) & $I(31))) : $F(0)"
    int64: "$I($b) < $I(64) ? $F($I($a) << ($I($b) & $I(63))) : $F(0)"
  msl: *c
accuracy: {ulp: 0}
