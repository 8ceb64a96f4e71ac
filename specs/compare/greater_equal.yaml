op: GreaterEqual
doc: Whether a is at least b. False if either is NaN.
inputs: [a, b]
types: [bool, int, float]
result: bool
python: {operator: ">="}
aliases: {numpy: [greater_equal], torch: [ge, greater_equal]}
eager: a >= b
unsigned: true
lanes:
  llvm:
    float: $out = fcmp oge $F $a, $b
    uint: $out = icmp uge $F $a, $b
    int: $out = icmp sge $F $a, $b
  ptx:
    float: &ptx setp.ge.$F $out, $a, $b;
    int: *ptx
  glsl: &c
    float: $a >= $b
    int: $a >= $b
  msl: *c
expr:
  bool: a | ~b
accuracy: {ulp: 0}
