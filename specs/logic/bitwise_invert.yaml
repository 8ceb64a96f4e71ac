op: BitwiseInvert
doc: x with every bit flipped.
inputs: [x]
types: [bool, int]
python: {operator: "~"}
aliases: {numpy: [invert], torch: [invert, bitwise_not]}
eager: ~x
lanes:
  llvm:
    bool: $out = xor $F $x, splat (i1 true)
  ptx:
    bool: not.pred $out, $x;
  glsl: &c
    bool: "!$x"
  msl: *c
expr:
  int: x ^ -1
accuracy: {ulp: 0}
