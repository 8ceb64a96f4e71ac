block: {elements: 256, bytes: 84}
doc: 2 bits an element, and a 4-bit scale and offset for every 16.
gguf: 10
fields:
  scale: {byte: 0, bits: 4, shape: [16], strides: [8]}
  offset: {byte: 0, bit: 4, bits: 4, shape: [16], strides: [8]}
  q: {byte: 16, bits: 2, shape: [2, 4, 32], strides: [256, 2, 8]}
  d: {byte: 80, type: float16}
  d_offset: {byte: 82, type: float16}
decode: d * scale * q - d_offset * offset
