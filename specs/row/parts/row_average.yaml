op: RowAverage
doc: The sum of each row, divided by count. The sum itself need not be in range.
internal: true
inputs: [x]
scalars: {count: required}
eager: lf.sum(x / (unit := lf.row_unit(x))) / count * unit
let:
  total: row_sum(x)
  # In case that overflows, the same pass sums them times 2**-40.
  shrunk: row_sum(x * 9.094947017729282e-13)
  fits: isfinite(total)
expr: where(fits, total, shrunk) / count * where(fits, 1, 1099511627776)
gradient: {x: grad / count}
domain: {x: [0, 100], count: [1, 100]}
accuracy: {rtol: 1e-5}
