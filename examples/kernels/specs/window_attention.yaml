op: WindowAttention
doc: Attention in which each query sees its own key, and those just before it.
inputs: [q, k, v]
scalars: {width: {type: int}}
axes: {q: [i, d], k: [j, d], v: [j, e], out: [i, e]}
requires: [size(d) > 0, width > 0, size(i) <= size(j)]
eager: |
  distance = np.arange(q.shape[-2])[:, None] - np.arange(k.shape[-2])
  is_seen = (distance >= 0) & (distance < width)
  return lf.softmax(np.where(is_seen, q @ k.mT / np.sqrt(q.shape[-1]), -np.inf)) @ v
let:
  score: sum(q * k, over=d) * rsqrt(size(d))
expr: sum(softmax(where((j <= i) & (j > i - width), score, -inf), over=j) * v, over=j)
domain: {q: [-1, 1], k: [-1, 1], v: [1, 2], width: [1, 40]}
accuracy: {rtol: 1e-4}
