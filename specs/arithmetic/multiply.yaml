op: Mul
doc: Product of two tensors.
inputs: [a, b]
types: [bool, int, float]
python: {operator: "*", inplace: true}
aliases: {numpy: [multiply], torch: [mul, multiply], opmath: {cpu: [a, b], gpu: [a, b]}}
eager: a * b
unsigned: true
propagates_nans: true
lanes:
  llvm:
    float: $out = fmul $F $a, $b
    int: $out = mul $F $a, $b
    bool: $out = and $F $a, $b
  ptx:
    float: mul.rn.$F $out, $a, $b;
    float16x2: mul.rn.f16x2 $out, $a, $b;
    bfloat16x2 if sm_90: mul.rn.bf16x2 $out, $a, $b;
    int: mul.lo.$F $out, $a, $b;
    bool: and.pred $out, $a, $b;
  glsl: &c
    float: $a * $b
    int: $F($I($a) * $I($b))
    bool: $a && $b
  msl: *c
gradient: {a: grad * b, b: grad * a}
complex:
  expr: (a.real * b.real - a.imag * b.imag, a.real * b.imag + a.imag * b.real)
  numpy: (mul_add(a.real, b.real, -(a.imag * b.imag)), mul_add(a.real, b.imag, a.imag * b.real))
  domain: {a: [-1e18, 1e18], b: [-1e18, 1e18]}
  accuracy: {ulp: 3}
accuracy: {ulp: 0.5}
