op: Where
doc: a where cond is true, else b. Any value but zero is true, NaN included.
inputs: [{name: cond, type: bool}, a, b]
types: [bool, int, float]
aliases: {numpy: [where], torch: [where]}
eager: np.where(cond, a, b)
unsigned: true
propagates_nans: true
lanes:
  llvm:
    any: $out = select $B $cond, $F $a, $F $b
  ptx:
    bool: |
      mov.pred $out, $b;
      @$cond mov.pred $out, $a;
    any: selp.$F $out, $a, $b, $cond;
  glsl: "$cond ? $a : $b"
  msl: "$cond ? $a : $b"
gradient:
  a: where(cond, grad, 0)
  b: where(cond, 0, grad)
complex: (where(cond, a.real, b.real), where(cond, a.imag, b.imag))
accuracy: {ulp: 0}
