op: ExpFactor
doc: |
  The factor of 2**n in exp(x), or possibly 0 where exp(x) rounds to 0 in any case.

  Many x86 processors take a hundred cycles over a product that underflows, as in a masked softmax.
internal: true
inputs: [factor, x]
eager: factor
lanes:
  llvm:
    float32 if x86: |
      $vanishes = fcmp ole $F $x, splat (float -104.0)
      $out = select $B $vanishes, $F zeroinitializer, $F $factor
    float64 if x86: |
      $vanishes = fcmp ole $F $x, splat (double -746.0)
      $out = select $B $vanishes, $F zeroinitializer, $F $factor
expr: factor
