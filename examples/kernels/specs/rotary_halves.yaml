op: RotaryHalves
doc: |
  Rotary embedding as in Llama, which pairs each column of a row's first half with one of
  its second. cos and sin are half as wide as x.
inputs: [x, cos, sin]
eager: >
  np.concatenate([
    (a := x[..., :cos.shape[-1]]) * cos - (b := x[..., cos.shape[-1]:]) * sin,
    b * cos + a * sin], -1)
let:
  a: x[:half]
  b: x[half:]
expr: concat([a * cos - b * sin, b * cos + a * sin])
domain: {x: [-8, 8], cos: [-1, 1], sin: [-1, 1]}
accuracy: {atol: 1e-6}
