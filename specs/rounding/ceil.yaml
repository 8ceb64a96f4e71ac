op: Ceil
doc: The least whole number that is at least x.
inputs: [x]
types: [int, float]
aliases: {numpy: [ceil], torch: [ceil]}
eager: np.ceil(x) if x.dtype.kind == "f" else x
lanes:
  # On SSE2 the intrinsic would call the C library.
  llvm:
    float if avx2: &native $out = call $F @llvm.ceil($F $x)
    float if aarch64: *native
  ptx:
    float: cvt.rpi.$F.$F $out, $x;
  glsl:
    float: ceil($x)
  msl:
    float: ceil($x)
expr:
  float: -floor(-x)
  int: x
gradient: {x: 0}
accuracy: {ulp: 0}
