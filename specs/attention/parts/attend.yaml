op: Attend
doc: Attention with one head. `attention` makes the heads a batch.
internal: true
inputs: [q, k, v, {name: sees, type: bool, default: 1}, {name: bias, default: 0}]
scalars: {scale: 1, fill: 0}
# `filled` is what a softmax that is spelled out does: it takes both masks, and a query that sees nothing gives NaN.
attrs: {mask: [none, bool, float, filled], order: [any, causal]}
axes: {q: ["i?", d], k: ["j?", d], v: ["j?", e], sees: ["i?", "j?"], bias: ["i?", "j?"], out: ["i?", e]}
eager: |
  score = q @ k.mT * scale + (bias if mask in ("float", "filled") else 0)
  score = np.where(sees, score, fill) if mask == "filled" else score
  queries, keys = score.shape[-2:]
  is_seen = np.tri(queries, keys, keys - queries, bool) | (order == "any")
  score = np.where(is_seen & (sees | (mask != "bool")), score, -np.inf)
  weight = lf.exp_below(score, score.max(-1, keepdims=True, initial=-np.inf))
  return weight @ v / np.maximum(weight.sum(-1, keepdims=True), mask != "filled")
let:
  plain: sum(q * k, over=d) * scale
  biased: where(bias == -inf, -inf, plain + bias) if mask == "float" else plain
  masked: where(sees, biased, -inf) if mask == "bool" else biased
  filled: where(sees, plain + bias, fill) if mask == "filled" else masked
  score: where(j - size(j) <= i - size(i), filled, -inf) if order == "causal" else filled
  totals: softmax_totals(score, v, over=j)
  mean: totals.weighted / totals.total
expr: mean if mask == "filled" else where(totals.total == 0, 0, mean)
domain: {q: [0, 0.5], k: [0, 0.5], v: [1, 2], bias: [-4, 4], scale: [0, 1], fill: [-4, 4]}
accuracy: {rtol: 1e-4}
