op: Cbrt
doc: The real cube root.
inputs: [x]
aliases: {numpy: [cbrt], overridable: [numpy]}
eager: np.cbrt(x)
let:
  size: abs(x)
  rough: exp(log(size) / 3)
  # One step of Newton's method takes out the error that the logarithm magnified.
  root: rough + (size / rough / rough - rough) / 3
expr: where((x == 0) | isinf(x), x, copysign(root, x))
gradient: {x: grad / (3 * out * out)}
accuracy: {ulp: 2}
