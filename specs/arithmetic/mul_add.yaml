op: MulAdd
doc: a * b + c, fused where the hardware can. Polynomials are built from it.
python: {function: false}
inputs: [a, b, c]
eager: a * b + c
propagates_nans: true
lanes:
  llvm:
    float if fma: $out = call $F @llvm.fma($F $a, $F $b, $F $c)
  ptx: fma.rn.$F $out, $a, $b, $c;
  glsl: fma($a, $b, $c)
  msl: fma($a, $b, $c)
expr: a * b + c
gradient: {a: grad * b, b: grad * a, c: grad}
domain: {a: [0, 1e6], b: [0, 1e6], c: [0, 1e6]}
accuracy: {ulp: 1.5}
