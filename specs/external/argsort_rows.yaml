op: ArgSortRows
doc: The columns of each row, in the order of their values. Equal values keep their own order.
internal: true
inputs: [x]
attrs: {order: [ascending, descending]}
types: [bool, int, float]
result: int64
eager: >
  np.argsort(x, -1, "stable") if order == "ascending"
  else x.shape[-1] - 1 - np.argsort(x[..., ::-1], -1, "stable")[..., ::-1]
external:
  signature: (n)->(n)
  torch: torch.argsort(x, dim=-1, descending=order == "descending", stable=True)
