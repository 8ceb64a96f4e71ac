op: ThreefryRounds
doc: Four rounds of Threefry on two unsigned words, with these rotations.
internal: true
inputs: [a, b, r1, r2, r3, r4]
types: [int]
let:
  a1: a + b
  b1: rotate_left(b, r1) ^ a1
  a2: a1 + b1
  b2: rotate_left(b1, r2) ^ a2
  a3: a2 + b2
  b3: rotate_left(b2, r3) ^ a3
results:
  a:
    expr: a3 + b3
    eager: >
      [((a := a + b), (b := lf.rotate_left(b, r) ^ a)) for r in (r1, r2, r3, r4)][-1][0]
  b:
    expr: rotate_left(b3, r4) ^ (a3 + b3)
    eager: b
