op: SortRows
doc: Each row in order, with NaN as the greatest value.
internal: true
inputs: [x]
attrs: {order: [ascending, descending]}
types: [bool, int, float]
eager: np.sort(x, -1)[..., ::-1 if order == "descending" else 1]
external:
  signature: (n)->(n)
  torch: torch.sort(x, -1, order == "descending").values
gradient:
  x: scatter_rows(argsort_rows(x, order), grad)
