block: {elements: 256, bytes: 110}
doc: 3 bits an element, and a 6-bit scale for every 16.
gguf: 11
fields:
  q:
    byte: 32
    bits: 2
    shape: [2, 4, 32]
    strides: [256, 2, 8]
    high: {byte: 0, bits: 1, shape: [8, 32], strides: [1, 8]}
    zero: 4
  scale:
    byte: 96
    bits: 4
    shape: [2, 8]
    strides: [4, 8]
    high: {byte: 104, bits: 2, shape: [4, 4], strides: [2, 8]}
    zero: 32
  d: {byte: 108, type: float16}
decode: d * scale * q
