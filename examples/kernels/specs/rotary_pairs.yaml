op: RotaryPairs
doc: |
  Rotary embedding as in GPT-J, which pairs each even column with the next. cos and sin
  are half as wide as x.
inputs: [x, cos, sin]
eager: >
  np.stack([(a := x[..., 0::2]) * cos - (b := x[..., 1::2]) * sin, b * cos + a * sin], -1)
  .reshape(x.shape)
let:
  a: x[0::2]
  b: x[1::2]
expr: interleave([a * cos - b * sin, b * cos + a * sin])
domain: {x: [-8, 8], cos: [-1, 1], sin: [-1, 1]}
accuracy: {atol: 1e-6}
