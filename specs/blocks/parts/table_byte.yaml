op: TableByte
doc: The byte that the low four bits of code pick, from four words of four bytes.
internal: true
inputs: [code]
scalars: {first: required, second: required, third: required, fourth: required}
types: [int]
eager: >
  np.choose((code >> 2 & 3).astype(int), [first, second, third, fourth]) >> (code & 3) * 8 & 255
let:
  word: where(code & 8, where(code & 4, fourth, third), where(code & 4, second, first))
expr: word >> (code & 3) * 8 & 255
accuracy: {ulp: 0}
