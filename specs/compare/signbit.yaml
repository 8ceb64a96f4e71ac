op: SignBit
doc: Whether x has a minus sign, as -0 has.
inputs: [x]
result: bool
aliases: {numpy: [signbit]}
eager: np.signbit(x)
expr: copysign(1, x) < 0
accuracy: {ulp: 0}
