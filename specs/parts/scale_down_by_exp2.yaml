op: ScaleDownByExp2
doc: scale_by_exp2, for an n from -189 to 0 in float32.
internal: true
inputs: [x, n]
eager: x * np.exp2(np.asarray(n, np.longdouble))
lanes:
  ptx:
    # By 2**(n + 64), which is exact, and then by 2**-64.
    float32: |
      .reg .b32 $factor;
      add.rn.f32 $factor, $n, 0f4B4000BF;
      shl.b32 $factor, $factor, 23;
      mul.rn.f32 $out, $x, $factor;
      mul.rn.f32 $out, $out, 0f1F800000;
expr: scale_by_exp2(x, n)
domain: {x: [0.5, 2], n: {range: [-189, 0], whole: true}}
accuracy: {ulp: 0.5}
