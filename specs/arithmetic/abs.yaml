op: Abs
doc: Absolute value.
inputs: [x]
types: [bool, int, float]
result: real
python: {operator: abs}
aliases: {numpy: [abs, fabs], torch: [abs]}
eager: np.abs(x)
propagates_nans: true
lanes:
  llvm:
    float: $out = call $F @llvm.fabs($F $x)
    int: $out = call $F @llvm.abs($F $x, i1 false)
  ptx:
    float: abs.$F $out, $x;
    int: abs.$F $out, $x;
  glsl:
    float: uintBitsToFloat(floatBitsToUint($x) & 0x7FFFFFFFu)
    int: abs($x)
  msl:
    float: fabs($x)
    int: "$x < 0 ? $F(-$I($x)) : $x"
expr:
  bool: x
  uint: x
gradient: {x: grad * sign(x)}
complex:
  expr: hypot(x.real, x.imag)
  accuracy: {ulp: 2}
accuracy: {ulp: 0}
