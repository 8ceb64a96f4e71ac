op: SoftmaxWeight
doc: exp(x), for x up to 0, as closely as a softmax needs it.
internal: true
inputs: [x]
eager: np.exp(x)
lanes:
  ptx:
    # A fifth of exp's instructions. Squaring reaches the subnormals, which ex2 would flush.
    float32: |
      mul.rn.f32 $out, $x, 0f3F38AA3B;
      ex2.approx.ftz.f32 $out, $out;
      mul.rn.f32 $out, $out, $out;
expr: exp(x)
gradient: {x: grad * out}
domain: {x: [-87, 0]}
accuracy: {rtol: 5e-6, float64: {ulp: 2}}
