block: {elements: 32, bytes: 22}
doc: 5 bits an element, about zero, and one scale.
gguf: 6
fields:
  d: {byte: 0, type: float16}
  q:
    byte: 6
    bits: 4
    shape: [2, 16]
    strides: [4, 8]
    high: {byte: 2, bits: 1, shape: [32]}
    zero: 16
decode: d * q
encode:
  d: row_peak(x) / -16
  q: code_below(in_steps(x, d) + 16.5, 31) - 16
