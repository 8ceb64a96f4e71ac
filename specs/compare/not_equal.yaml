op: NotEqual
doc: Whether a is not equal to b. True if either is NaN.
inputs: [a, b]
types: [bool, int, float]
result: bool
python: {operator: "!="}
aliases: {numpy: [not_equal], torch: [ne, not_equal]}
eager: a != b
unsigned: true
lanes:
  llvm:
    float: $out = fcmp une $F $a, $b
    int: $out = icmp ne $F $a, $b
  ptx:
    float: setp.neu.$F $out, $a, $b;
    int: setp.ne.$F $out, $a, $b;
  glsl: "!($a == $b)"
  msl: $a != $b
expr:
  bool: a ^ b
complex: (a.real != b.real) | (a.imag != b.imag)
accuracy: {ulp: 0}
