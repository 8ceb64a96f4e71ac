block: {elements: 256, bytes: 136}
doc: 4 bits an element, which pick from the levels of iq4_nl, and a 6-bit scale for every 32.
gguf: 23
fields:
  d: {byte: 0, type: float16}
  scale:
    byte: 4
    bits: 4
    shape: [8]
    high: {byte: 2, bits: 2, shape: [8]}
    zero: 32
  q:
    byte: 8
    bits: 4
    shape: [8, 2, 16]
    strides: [128, 4, 8]
    values: [-127, -104, -83, -65, -49, -35, -22, -10, 1, 13, 25, 38, 53, 69, 89, 113]
decode: d * scale * q
