op: IsInf
doc: Whether x is inf or -inf.
inputs: [x]
types: [bool, int, float]
result: bool
aliases: {numpy: [isinf], torch: [isinf]}
eager: np.isinf(x)
expr:
  float: abs(x) == inf
  any: 0
complex: isinf(x.real) | isinf(x.imag)
accuracy: {ulp: 0}
