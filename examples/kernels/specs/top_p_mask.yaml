op: TopPMask
doc: |
  For rows of logits in descending order: true for the fewest whose probabilities add up
  to p, which are those that nucleus sampling keeps.
inputs: [logits]
scalars: {p: 0.9}
result: bool
eager: np.cumsum(chances := lf.softmax(logits), -1) - chances < p
let:
  weights: exp(logits - row_max(logits))
expr: cumsum(weights) - weights < p * row_sum(weights)
domain: {logits: [-30, 30], p: [0.1, 0.9]}
