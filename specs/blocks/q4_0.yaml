block: {elements: 32, bytes: 18}
doc: 4 bits an element, about zero, and one scale.
gguf: 2
fields:
  d: {byte: 0, type: float16}
  q: {byte: 2, bits: 4, shape: [2, 16], strides: [4, 8], zero: 8}
decode: d * q
encode:
  d: row_peak(x) / -8
  q: code_below(in_steps(x, d) + 8.5, 15) - 8
