op: Convolve
doc: The convolution of a signal with a filter that is no longer than it.
inputs: [{name: a, outside: 0}, v]
attrs: {mode: [full, same, valid]}
types: [int, float]
aliases: {numpy: [convolve], overridable: [numpy]}
axes: {a: [n], v: [r], out: [t]}
requires: [size(r) >= 1, size(n) >= size(r)]
sizes:
  t: size(n) + (size(r) - 1) * ((mode == "full") - (mode == "valid"))
eager: np.vectorize(np.convolve, [a.dtype], excluded=[2], signature="(n),(r)->(t)")(a, v, mode)
let:
  first: 0 if mode == "full" else (size(r) - 1) // 2 if mode == "same" else size(r) - 1
  at: t + first - r
# Past the signal's ends there is no term, so an infinite tap gives no NaN there.
expr: sum(where((at >= 0) & (at < size(n)), a[at] * v, 0), over=r)
domain: {a: [0, 10], v: [0, 10]}
accuracy: {rtol: 1e-5}
