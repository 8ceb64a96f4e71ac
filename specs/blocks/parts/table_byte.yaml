op: TableByte
doc: The byte that the low four bits of code pick, from four words of four bytes.
internal: true
inputs: [code]
scalars: {first: required, second: required, third: required, fourth: required}
types: [int]
eager: >
  np.array([first, second, third, fourth]).astype("<u4").view(np.uint8)[np.int64(code) & 15]
  .astype(code.dtype)
let:
  word: where(code & 8, where(code & 4, fourth, third), where(code & 4, second, first))
expr: word >> (code & 3) * 8 & 255
accuracy: {ulp: 0}
