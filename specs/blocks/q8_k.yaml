block: {elements: 256, bytes: 292}
doc: A signed byte an element, a float32 scale, and the sum of every 16 bytes.
gguf: 15
fields:
  d: {byte: 0, type: float32}
  q: {byte: 4, bits: 8, shape: [256], signed: true}
  totals: {byte: 260, bits: 16, shape: [16], signed: true}
decode: d * q
encode:
  steps: -127 / row_peak(x)
  d: where(isinf(steps), 0, 1 / steps)
  q: where(isinf(steps), 0, round(steps * x))
  totals: row_sum(q)
