op: RandomBits
doc: |
  32 random bits for each counter, which follow from the seed and the counter alone.

  They are Threefry-2x32 with 20 rounds, as jax.random.bits gives for jax.random.key(seed).
inputs: [{name: seed, type: int}, {name: counter, type: int}]
types: [int]
result: uint32
eager: >
  [
    keys := [(seed >> 32).astype(np.uint32), seed.astype(np.uint32)],
    keys := [*keys, keys[0] ^ keys[1] ^ 0x1BD11BDA],
    words := ((counter >> 32).astype(np.uint32), counter.astype(np.uint32)),
    [words := lf.threefry_rounds(words[0] + keys[n % 3], words[1] + keys[(n + 1) % 3] + n,
      *((17, 29, 16, 24) if n % 2 else (13, 15, 26, 6))) for n in range(5)],
    words[0] + keys[2] ^ words[1] + keys[0] + 5
  ][-1]
let:
  k0: cast(seed >> 32, "uint32")
  k1: cast(seed, "uint32")
  k2: k0 ^ k1 ^ 0x1BD11BDA
  c0: cast(counter >> 32, "uint32")
  c1: cast(counter, "uint32")
  s1: threefry_rounds(c0 + k0, c1 + k1, 13, 15, 26, 6)
  s2: threefry_rounds(s1.a + k1, s1.b + (k2 + 1), 17, 29, 16, 24)
  s3: threefry_rounds(s2.a + k2, s2.b + (k0 + 2), 13, 15, 26, 6)
  s4: threefry_rounds(s3.a + k0, s3.b + (k1 + 3), 17, 29, 16, 24)
  s5: threefry_rounds(s4.a + k1, s4.b + (k2 + 4), 13, 15, 26, 6)
expr: (s5.a + k2) ^ (s5.b + (k0 + 5))
accuracy: {ulp: 0}
