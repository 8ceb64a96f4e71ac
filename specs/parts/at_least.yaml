op: AtLeast
doc: maximum for a bound that is not NaN or zero, which is one instruction.
internal: true
inputs: [x, low]
eager: np.maximum(x, low)
lanes:
  ptx:
    float32 if sm_80: max.NaN.f32 $out, $x, $low;
# NaN fails the test and passes through.
expr: where(x < low, low, x)
