op: Less
doc: Whether a is less than b. False if either is NaN.
inputs: [a, b]
types: [bool, int, float]
result: bool
python: {operator: "<"}
aliases: {numpy: [less], torch: [lt, less]}
eager: a < b
unsigned: true
lanes:
  llvm:
    float: $out = fcmp olt $F $a, $b
    uint: $out = icmp ult $F $a, $b
    int: $out = icmp slt $F $a, $b
  ptx:
    float: &ptx setp.lt.$F $out, $a, $b;
    int: *ptx
  glsl: &c
    float: $a < $b
    int: $a < $b
  msl: *c
expr:
  bool: ~a & b
accuracy: {ulp: 0}
