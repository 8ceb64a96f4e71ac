op: LessEqual
doc: Whether a is at most b. False if either is NaN.
inputs: [a, b]
types: [bool, int, float]
result: bool
python: {operator: "<="}
aliases: {numpy: [less_equal], torch: [le, less_equal]}
eager: a <= b
unsigned: true
lanes:
  llvm:
    float: $out = fcmp ole $F $a, $b
    uint: $out = icmp ule $F $a, $b
    int: $out = icmp sle $F $a, $b
  ptx:
    float: &ptx setp.le.$F $out, $a, $b;
    int: *ptx
  glsl: &c
    float: $a <= $b
    int: $a <= $b
  msl: *c
expr:
  bool: ~a | b
accuracy: {ulp: 0}
