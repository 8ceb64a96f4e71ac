op: Equal
doc: Whether a is equal to b. False if either is NaN.
inputs: [a, b]
types: [bool, int, float]
result: bool
python: {operator: "=="}
aliases: {numpy: [equal], torch: [eq]}
eager: a == b
unsigned: true
lanes:
  llvm:
    float: $out = fcmp oeq $F $a, $b
    int: $out = icmp eq $F $a, $b
  ptx:
    float: &ptx setp.eq.$F $out, $a, $b;
    int: *ptx
  glsl: $a == $b
  msl: $a == $b
expr:
  bool: ~(a ^ b)
complex: (a.real == b.real) & (a.imag == b.imag)
accuracy: {ulp: 0}
