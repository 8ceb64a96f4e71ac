op: CappedAttention
doc: Causal attention with a soft cap on its scores, as in Gemma 2.
inputs: [q, k, v]
scalars: {cap: 50}
axes: {q: [i, d], k: [j, d], v: [j, e], out: [i, e]}
requires: [size(d) > 0]
eager: |
  score = cap * np.tanh(q @ k.mT / np.sqrt(q.shape[-1]) / cap)
  return lf.softmax(np.where(np.tri(*score.shape[-2:]) > 0, score, -np.inf)) @ v
let:
  score: cap * tanh(sum(q * k, over=d) * (rsqrt(size(d)) / cap))
expr: sum(softmax(where(j <= i, score, -inf), over=j) * v, over=j)
domain: {q: [-1, 1], k: [-1, 1], v: [1, 2], cap: [1, 50]}
accuracy: {rtol: 1e-4}
