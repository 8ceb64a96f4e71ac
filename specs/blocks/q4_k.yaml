block: {elements: 256, bytes: 144}
doc: 4 bits an element, and a 6-bit scale and offset for every 32.
gguf: 12
fields:
  d: {byte: 0, type: float16}
  d_offset: {byte: 2, type: float16}
  scale:
    byte: 4
    bits: 4
    shape: [2, 4]
    strides: [64, 8]
    high: {byte: 4, bit: 4, bits: 2, shape: [2, 4], strides: [2, 8]}
  offset:
    byte: 8
    bits: 4
    shape: [2, 4]
    strides: [36, 8]
    high: {byte: 8, bit: 4, bits: 2, shape: [2, 4], strides: [2, 8]}
  q: {byte: 16, bits: 4, shape: [4, 2, 32], strides: [256, 4, 8]}
decode: d * scale * q - d_offset * offset
