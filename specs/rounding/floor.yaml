op: Floor
doc: The greatest whole number that is at most x.
inputs: [x]
types: [int, float]
aliases: {numpy: [floor], torch: [floor]}
eager: np.floor(x) if x.dtype.kind == "f" else x
lanes:
  # On SSE2 the intrinsic would call the C library.
  llvm:
    float if avx2: &native $out = call $F @llvm.floor($F $x)
    float if aarch64: *native
  ptx:
    float: cvt.rmi.$F.$F $out, $x;
  glsl:
    float: floor($x)
  msl:
    float: floor($x)
expr:
  float: where(round(x) > x, round(x) - 1, round(x))
  int: x
gradient: {x: 0}
accuracy: {ulp: 0}
