op: SinkAttention
doc: Causal attention with one more score for each head, whose value is zero, as in gpt-oss.
inputs: [q, k, v, sink]
axes: {q: [i, d], k: [j, d], v: [j, e], sink: [], out: [i, e]}
requires: [size(d) > 0]
eager: |
  is_seen = np.tri(q.shape[-2], k.shape[-2]) > 0
  weight = np.where(is_seen, np.exp(q @ k.mT / np.sqrt(q.shape[-1])), 0)
  return weight @ v / (weight.sum(-1, keepdims=True) + np.exp(sink)[..., None, None])
let:
  score: where(j <= i, sum(q * k, over=d) * rsqrt(size(d)), -inf)
expr: sum(softmax(score, over=j) * v, over=j) * sigmoid(logsumexp(score, over=j) - sink)
domain: {q: [-1, 1], k: [-1, 1], v: [1, 2], sink: [-2, 2]}
accuracy: {rtol: 1e-4}
