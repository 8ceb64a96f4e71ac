op: RoughReciprocal
doc: 1 / x to a few last places, for an x far from overflow and underflow.
internal: true
inputs: [x]
eager: 1 / x
lanes:
  ptx:
    float32: rcp.approx.ftz.f32 $out, $x;
  glsl: 1.0 / $x
expr: 1 / x
domain: {x: [1, 2]}
accuracy: {ulp: 2.5}
