op: AlibiAttention
doc: Causal attention whose scores fall with distance, at a slope for each head.
inputs: [q, k, v, slope]
axes: {q: [i, d], k: [j, d], v: [j, e], slope: [], out: [i, e]}
requires: [size(d) > 0]
eager: |
  distance = np.arange(q.shape[-2])[:, None] - np.arange(k.shape[-2])
  score = q @ k.mT / np.sqrt(q.shape[-1]) - slope[..., None, None] * distance
  return lf.softmax(np.where(distance >= 0, score, -np.inf)) @ v
let:
  score: sum(q * k, over=d) * rsqrt(size(d)) - slope * (i - j)
expr: sum(softmax(where(j <= i, score, -inf), over=j) * v, over=j)
domain: {q: [-1, 1], k: [-1, 1], v: [1, 2], slope: [0, 0.5]}
accuracy: {rtol: 1e-4}
