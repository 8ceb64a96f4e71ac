block: {elements: 32, bytes: 34}
doc: A signed byte an element, and one scale.
gguf: 8
fields:
  d: {byte: 0, type: float16}
  q: {byte: 2, bits: 8, shape: [32], signed: true}
decode: d * q
encode:
  d: row_max(abs(x)) / 127
  q: nearest_code(in_steps(x, d))
