op: BitwiseAnd
doc: The bits that are set in both a and b.
inputs: [a, b]
types: [bool, int]
python: {operator: "&", inplace: true}
aliases: {numpy: [bitwise_and], torch: [and_, bitwise_and]}
eager: a & b
unsigned: true
lanes:
  llvm: $out = and $F $a, $b
  ptx:
    bool: and.pred $out, $a, $b;
    int: and.$I $out, $a, $b;
  glsl: &c
    bool: $a && $b
    int: $a & $b
  msl: *c
accuracy: {ulp: 0}
