op: Diag
doc: A square matrix of zeros with each vector along its kth diagonal, counted upwards from the main one.
inputs: [{name: v, outside: 0}]
scalars: {k: {type: int, default: 0}}
types: [bool, int, float]
aliases: {numpy: [diag], torch: [diag_embed], overridable: [numpy, torch]}
axes: {v: [n], out: [i, j]}
sizes: {i: size(n) + abs(k), j: size(n) + abs(k)}
eager: |
  along = np.arange(v.shape[-1])
  made = np.zeros((*v.shape[:-1], *[len(along) + abs(k)] * 2), v.dtype)
  made[..., along + max(-k, 0), along + max(k, 0)] = v
  return made
expr: where(j == i + k, v[minimum(i, j)], 0)
domain: {k: [-3, 3]}
accuracy: {ulp: 0}
