op: TameQuotient
doc: a / b, for a from 0 to 1 and b from 1 to 2. Where a is tiny, b must be 1.
internal: true
inputs: [a, b]
eager: a / b
propagates_nans: true
lanes:
  llvm: $out = fdiv $F $a, $b
  ptx:
    float64: div.rn.f64 $out, $a, $b;
  glsl:
    float if ieee: $a / $b
  msl: $a / $b
# A GPU's exact division spends most of its instructions on ranges that cannot occur here.
# This corrects a rough quotient by its exact remainder.
let:
  inverse: rough_reciprocal(b)
  rough: a * inverse
expr: mul_add(mul_cancel(-b, rough, a), inverse, rough)
domain: {a: [1e-20, 1], b: [1, 2]}
accuracy: {ulp: 0.501}
