op: GatedDeltaNet
doc: Linear attention whose memory fades by a gate, and at each step corrects what it holds for a key.
inputs: [q, k, v, gate, rate]
axes: {q: [t, d], k: [t, d], v: [t, e], gate: [t], rate: [t], out: [t, e]}
eager: |
  memory = 0 * k[..., None] * (v * (gate * rate)[..., None])[..., None, :]
  held = 0
  for t in range(q.shape[-2]):
      key, held = k[..., t, :, None], gate[..., t, None, None] * held
      error = v[..., t, None, :] - (held * key).sum(-2, keepdims=True)
      held = memory[..., t, :, :] = held + key * rate[..., t, None, None] * error
  return (q[..., None] * memory).sum(-2)
carry:
  memory:
    over: t
    next: gate * memory + k * (rate * (v - gate * sum(memory * k, over=d)))
expr: sum(q * memory, over=d)
domain: {q: [0, 1], k: [0.01, 0.02], v: [1, 2], gate: [0, 0.9], rate: [0.5, 1]}
accuracy: {rtol: 1e-4}
