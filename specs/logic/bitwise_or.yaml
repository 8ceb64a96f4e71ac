op: BitwiseOr
doc: The bits that are set in a or b.
inputs: [a, b]
types: [bool, int]
python: {operator: "|", inplace: true}
aliases: {numpy: [bitwise_or], torch: [or_, bitwise_or]}
eager: a | b
unsigned: true
lanes:
  llvm: $out = or $F $a, $b
  ptx:
    bool: or.pred $out, $a, $b;
    int: or.$I $out, $a, $b;
  glsl: &c
    bool: $a || $b
    int: $a | $b
  msl: *c
accuracy: {ulp: 0}
