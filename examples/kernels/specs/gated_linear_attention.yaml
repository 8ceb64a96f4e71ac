op: GatedLinearAttention
doc: Attention with no softmax, whose memory of keys and values fades by a gate for each key's element.
inputs: [q, k, v, gate]
axes: {q: [t, d], k: [t, d], v: [t, e], gate: [t, d], out: [t, e]}
eager: |
  memory = k[..., None] * v[..., None, :] + 0 * gate[..., None]
  for step in range(1, q.shape[-2]):
      memory[..., step, :, :] += gate[..., step, :, None] * memory[..., step - 1, :, :]
  return (q[..., None] * memory).sum(-2)
carry:
  memory: {over: t, next: gate * memory + k * v}
expr: sum(q * memory, over=d)
domain: {q: [0, 1], k: [0, 1], v: [0, 1], gate: [0, 1]}
accuracy: {rtol: 1e-4}
