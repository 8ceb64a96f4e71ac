op: RandomUniform
doc: A random number from 0 up to but not including 1, made of the top 23 of random_bits.
inputs: [{name: seed, type: int}, {name: counter, type: int}]
result: float32
eager: (lf.random_bits(seed, counter) >> 9) / 2**23
expr: cast(random_bits(seed, counter) >> 9, "int32") * 1.1920928955078125e-07
accuracy: {ulp: 0}
