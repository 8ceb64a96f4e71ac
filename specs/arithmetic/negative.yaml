op: Neg
doc: The tensor with its sign flipped.
inputs: [x]
types: [int, float]
python: {operator: "-"}
aliases: {numpy: [negative], torch: [neg, negative]}
eager: -x
propagates_nans: true
lanes:
  llvm:
    float: $out = fneg $F $x
    int: $out = sub $F zeroinitializer, $x
  ptx: neg.$F $out, $x;
  glsl:
    float: uintBitsToFloat(floatBitsToUint($x) ^ 0x80000000u)
    int: -$x
  msl:
    float: -$x
    int: $F(-$I($x))
expr:
  uint: 0 - x
gradient: {x: -grad}
complex: (-x.real, -x.imag)
accuracy: {ulp: 0}
