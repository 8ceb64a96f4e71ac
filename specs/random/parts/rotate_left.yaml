op: RotateLeft
doc: The 32 bits of an unsigned x, turned left by a count from 1 to 31.
internal: true
inputs: [x, count]
types: [int]
eager: x << count | x >> 32 - count
expr: x << count | x >> 32 - count
