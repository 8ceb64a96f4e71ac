op: ExpertLinear
doc: Each token times the weights of the expert that it was sent to.
inputs: [x, w, {name: expert, type: int}]
axes: {x: [t, k], w: [e, n, k], expert: [t], out: [t, n]}
requires: [size(e) > 1]
eager: |
  is_chosen = expert[..., None] == np.arange(w.shape[-3])
  return np.einsum("...tk,...enk,...te->...tn", x, w, is_chosen.astype(x.dtype))
expr: sum(x * w[expert, n, k], over=k)
domain: {x: [0, 1], w: [0, 1], expert: {range: [0, 1], whole: true}}
accuracy: {rtol: 1e-5}
