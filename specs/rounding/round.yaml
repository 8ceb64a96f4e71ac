op: Round
doc: The nearest whole number, with ties going to the even one.
inputs: [x]
types: [int, float]
aliases: {numpy: [round, around, rint], torch: [round]}
eager: np.rint(x) if x.dtype.kind in "fc" else x
lanes:
  # On SSE2 the intrinsic would call the C library.
  llvm:
    float if avx2: &native $out = call $F @llvm.roundeven($F $x)
    float if aarch64: *native
  ptx:
    float: cvt.rni.$F.$F $out, $x;
  glsl:
    float: roundEven($x)
  msl:
    float: rint($x)
let:
  # From here up, a float has no bits for a fraction.
  whole: by_precision(8388608, 4503599627370496)
expr:
  float: where(abs(x) < whole, copysign(abs(x) + whole - whole, x), x)
  int: x
gradient: {x: 0}
complex: (round(x.real), round(x.imag))
accuracy: {ulp: 0}
