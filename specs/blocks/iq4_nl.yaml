block: {elements: 32, bytes: 18}
doc: 4 bits an element, which pick from levels that are closer near zero, and one scale.
gguf: 20
fields:
  d: {byte: 0, type: float16}
  q:
    byte: 2
    bits: 4
    shape: [2, 16]
    strides: [4, 8]
    values: [-127, -104, -83, -65, -49, -35, -22, -10, 1, 13, 25, 38, 53, 69, 89, 113]
decode: d * q
