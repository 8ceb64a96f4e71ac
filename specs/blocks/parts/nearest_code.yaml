op: NearestCode
doc: The nearest whole number, with ties going away from zero. It is 0 if x is not finite.
inputs: [x]
python: {function: false}
eager: np.where(np.isfinite(x), np.trunc(x) + np.trunc(2 * np.modf(x)[0]), 0)
let:
  whole: trunc(x)
expr: where(isfinite(x), whole - trunc(2 * (whole - x)), 0)
accuracy: {ulp: 0}
