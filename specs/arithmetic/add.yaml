op: Add
doc: Sum of two tensors.
inputs: [a, b]
types: [bool, int, float]
python: {operator: "+", inplace: true}
aliases: {numpy: [add], torch: [add], opmath: {gpu: [a, b]}}
eager: a + b
unsigned: true
propagates_nans: true
lanes:
  llvm:
    float: $out = fadd $F $a, $b
    int: $out = add $F $a, $b
    bool: $out = or $F $a, $b
  ptx:
    float: add.rn.$F $out, $a, $b;
    float16x2: add.rn.f16x2 $out, $a, $b;
    bfloat16x2 if sm_90: add.rn.bf16x2 $out, $a, $b;
    int: add.$F $out, $a, $b;
    bool: or.pred $out, $a, $b;
  glsl: &c
    float: $a + $b
    int: $F($I($a) + $I($b))
    bool: $a || $b
  msl: *c
gradient: {a: grad, b: grad}
complex: (a.real + b.real, a.imag + b.imag)
accuracy: {ulp: 0.5}
