op: Greater
doc: Whether a is greater than b. False if either is NaN.
inputs: [a, b]
types: [bool, int, float]
result: bool
python: {operator: ">"}
aliases: {numpy: [greater], torch: [gt, greater]}
eager: a > b
unsigned: true
lanes:
  llvm:
    float: $out = fcmp ogt $F $a, $b
    uint: $out = icmp ugt $F $a, $b
    int: $out = icmp sgt $F $a, $b
  ptx:
    float: &ptx setp.gt.$F $out, $a, $b;
    int: *ptx
  glsl: &c
    float: $a > $b
    int: $a > $b
  msl: *c
expr:
  bool: a & ~b
accuracy: {ulp: 0}
