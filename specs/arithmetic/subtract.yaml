op: Sub
doc: Difference of two tensors.
inputs: [a, b]
types: [int, float]
python: {operator: "-", inplace: true}
aliases: {numpy: [subtract], torch: [sub, subtract], opmath: {gpu: [b]}}
eager: a - b
unsigned: true
propagates_nans: true
lanes:
  llvm:
    float: $out = fsub $F $a, $b
    int: $out = sub $F $a, $b
  ptx:
    float: sub.rn.$F $out, $a, $b;
    float16x2: sub.rn.f16x2 $out, $a, $b;
    bfloat16x2 if sm_90: sub.rn.bf16x2 $out, $a, $b;
    int: sub.$F $out, $a, $b;
  glsl: &c
    float: $a - $b
    int: $F($I($a) - $I($b))
  msl: *c
gradient: {a: grad, b: -grad}
complex: (a.real - b.real, a.imag - b.imag)
accuracy: {ulp: 0.5}
