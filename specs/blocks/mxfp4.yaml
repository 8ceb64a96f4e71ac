block: {elements: 32, bytes: 17}
doc: The Open Compute Project's 4-bit floats, held here doubled, and one power of two.
gguf: 39
fields:
  e: {byte: 0, bits: 8}
  q:
    byte: 1
    bits: 4
    shape: [2, 16]
    strides: [4, 8]
    values: [0, 1, 2, 3, 4, 6, 8, 12, 0, -1, -2, -3, -4, -6, -8, -12]
decode: scale_by_exp2(1, e - 128) * q
encode:
  peak: row_max(abs(x))
  # The floor of log2 rounded to float32, so a peak just below a power of two counts as that.
  near: round(log2(peak))
  power: floor(near + log2(scale_by_exp2(peak, -near)))
  e: where(peak > 0, (power + 125) % 256, 0)
  q: x / scale_by_exp2(1, e - 128)
