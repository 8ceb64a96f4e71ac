op: Bound
doc: clamp for bounds that are not NaN or zero, which is two instructions.
internal: true
inputs: [x, low, high]
eager: np.clip(x, low, high)
lanes:
  ptx:
    float32 if sm_80: |
      max.NaN.f32 $out, $x, $low;
      min.NaN.f32 $out, $out, $high;
let:
  # NaN fails both tests and passes through.
  raised: where(x < low, low, x)
expr: where(raised > high, high, raised)
