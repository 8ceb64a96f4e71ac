op: MulCancel
doc: |
  a * b + c with the product kept exact, for a c that cancels most of the product.

  Without a fused instruction, the operands must be far from overflow and underflow.
internal: true
inputs: [a, b, c]
eager: np.asarray(a, np.longdouble) * b + c
propagates_nans: true
lanes:
  llvm:
    float if fma: $out = call $F @llvm.fma($F $a, $F $b, $F $c)
  ptx: fma.rn.$F $out, $a, $b, $c;
  msl: fma($a, $b, $c)
let:
  # Dekker's product: the halves of two floats multiply exactly.
  a_high: high_half(a)
  b_high: high_half(b)
  a_low: a - a_high
  b_low: b - b_high
  lost: a_high * b_high - a * b + a_high * b_low + a_low * b_high + a_low * b_low
expr: a * b + c + lost
