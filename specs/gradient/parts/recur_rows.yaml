op: RecurRows
doc: Along each row, the h that is b plus a times the h before it. Only a gradient may call it.
internal: true
inputs: [a, b]
eager: >
  np.stack([np.sum(b[..., : n + 1] * np.stack([np.prod(a[..., k + 1 : n + 1], -1)
    for k in range(n + 1)], -1), -1) for n in range(b.shape[-1])], -1)
external: {signature: "(n),(n)->(n)"}
