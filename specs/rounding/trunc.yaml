op: Trunc
doc: x without its fraction.
inputs: [x]
types: [int, float]
aliases: {numpy: [trunc], torch: [trunc]}
eager: np.trunc(x) if x.dtype.kind == "f" else x
lanes:
  # On SSE2 the intrinsic would call the C library.
  llvm:
    float if avx2: &native $out = call $F @llvm.trunc($F $x)
    float if aarch64: *native
  ptx:
    float: cvt.rzi.$F.$F $out, $x;
  glsl:
    float: trunc($x)
  msl:
    float: trunc($x)
expr:
  float: copysign(floor(abs(x)), x)
  int: x
gradient: {x: 0}
accuracy: {ulp: 0}
