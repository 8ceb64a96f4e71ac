op: IsFinite
doc: Whether x is neither infinite nor NaN.
inputs: [x]
types: [bool, int, float]
result: bool
aliases: {numpy: [isfinite], torch: [isfinite]}
eager: np.isfinite(x)
expr:
  float: abs(x) < inf
  any: 1
complex: isfinite(x.real) & isfinite(x.imag)
accuracy: {ulp: 0}
