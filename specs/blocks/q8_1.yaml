block: {elements: 32, bytes: 36}
doc: As q8_0, with the block's sum.
gguf: 9
fields:
  d: {byte: 0, type: float16}
  total: {byte: 2, type: float16}
  q: {byte: 4, bits: 8, shape: [32], signed: true}
decode: d * q
encode:
  d: row_max(abs(x)) / 127
  q: nearest_code(in_steps(x, d))
  total: row_sum(q) * d
