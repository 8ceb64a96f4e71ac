op: BitwiseXor
doc: The bits that are set in just one of a and b.
inputs: [a, b]
types: [bool, int]
python: {operator: "^", inplace: true}
aliases: {numpy: [bitwise_xor], torch: [xor, bitwise_xor]}
eager: a ^ b
unsigned: true
lanes:
  llvm: $out = xor $F $a, $b
  ptx:
    bool: xor.pred $out, $a, $b;
    int: xor.$I $out, $a, $b;
  glsl: &c
    bool: $a != $b
    int: $a ^ $b
  msl: *c
accuracy: {ulp: 0}
