block: {elements: 32, bytes: 24}
doc: 5 bits an element, counted up from the least, and one scale.
gguf: 7
fields:
  d: {byte: 0, type: float16}
  least: {byte: 2, type: float16}
  q:
    byte: 8
    bits: 4
    shape: [2, 16]
    strides: [4, 8]
    high: {byte: 4, bits: 1, shape: [32]}
decode: d * q + least
encode:
  least: row_min(x)
  d: (row_max(x) - least) / 31
  q: code_below(in_steps(x - least, d) + 0.5, 31)
