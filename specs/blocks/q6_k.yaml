block: {elements: 256, bytes: 210}
doc: 6 bits an element, and an 8-bit scale for every 16.
gguf: 14
fields:
  q:
    byte: 0
    bits: 4
    shape: [2, 2, 64]
    strides: [512, 4, 8]
    high: {byte: 128, bits: 2, shape: [2, 4, 32], strides: [256, 2, 8]}
    zero: 32
  scale: {byte: 192, bits: 8, shape: [16], signed: true}
  d: {byte: 208, type: float16}
decode: d * scale * q
