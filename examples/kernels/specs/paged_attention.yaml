op: PagedAttention
doc: Each sequence's queries against its first `length` keys, which lie in the pages that it lists.
inputs: [q, keys, values, {name: pages, type: int}, {name: length, type: int}]
axes: {q: [i, d], keys: [page, slot, d], values: [page, slot, e], pages: [p], length: [], out: [i, e]}
requires: [size(d) > 0, size(page) > 1]
eager: |
  k, v = (
      np.take_along_axis(x[(None,) * (pages.ndim + 2 - x.ndim)], pages[..., None, None][(None,) * (x.ndim - pages.ndim - 2)], -3)
      for x in (keys, values)
  )
  k, v = (x.reshape(*x.shape[:-3], x.shape[-3] * x.shape[-2], x.shape[-1]) for x in (k, v))
  is_seen = np.arange(k.shape[-2]) < length[..., None, None]
  return lf.softmax(np.where(is_seen, q @ k.mT / np.sqrt(q.shape[-1]), -np.inf)) @ v
let:
  score: sum(q * keys[pages, slot, d], over=d) * rsqrt(size(d))
  weight: softmax(where(p * size(slot) + slot < length, score, -inf), over=(p, slot))
expr: sum(weight * values[pages, slot, e], over=(p, slot))
domain:
  q: [-1, 1]
  keys: [-1, 1]
  values: [1, 2]
  pages: {range: [0, 1], whole: true}
  length: {range: [1, 40], whole: true}
accuracy: {rtol: 1e-4}
