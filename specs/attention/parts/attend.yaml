op: Attend
doc: Attention with one head. `attention` makes the heads a batch.
internal: true
inputs: [q, k, v, {name: sees, type: bool, default: 1}, {name: bias, default: 0}]
scalars: {scale: 1}
attrs: {mask: [none, bool, float], order: [any, causal]}
axes: {q: ["i?", d], k: ["j?", d], v: ["j?", e], sees: ["i?", "j?"], bias: ["i?", "j?"], out: ["i?", e]}
eager: |
  score = q @ k.mT * scale + (bias if mask == "float" else 0)
  queries, keys = score.shape[-2:]
  is_seen = np.tri(queries, keys, keys - queries, bool) | (order == "any")
  score = np.where(is_seen & (sees | (mask != "bool")), score, -np.inf)
  weight = lf.exp_below(score, score.max(-1, keepdims=True, initial=-np.inf))
  return weight @ v / np.maximum(weight.sum(-1, keepdims=True), 1)
let:
  plain: sum(q * k, over=d) * scale
  biased: where(bias == -inf, -inf, plain + bias) if mask == "float" else plain
  masked: where(sees, biased, -inf) if mask == "bool" else biased
  score: where(j - size(j) <= i - size(i), masked, -inf) if order == "causal" else masked
  totals: softmax_totals(score, v, over=j)
expr: where(totals.total == 0, 0, totals.weighted / totals.total)
domain: {q: [0, 0.5], k: [0, 0.5], v: [1, 2], bias: [-4, 4], scale: [0, 1]}
accuracy: {rtol: 1e-4}
