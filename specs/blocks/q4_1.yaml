block: {elements: 32, bytes: 20}
doc: 4 bits an element, counted up from the least, and one scale.
gguf: 3
fields:
  d: {byte: 0, type: float16}
  least: {byte: 2, type: float16}
  q: {byte: 4, bits: 4, shape: [2, 16], strides: [4, 8]}
decode: d * q + least
encode:
  least: row_min(x)
  d: (row_max(x) - least) / 15
  q: code_below(in_steps(x - least, d) + 0.5, 15)
