op: Sum
doc: The sum along the axes. Integers and bools add up in 64 bits, unless dtype is given.
inputs: [x]
types: [int, float, complex]
python: {axis: all, method: true}
rows: {accumulates: true, regroups: true}
aliases: {numpy: [sum, add.reduce], torch: [sum]}
eager: >
  np.sum(x, -1, np.result_type(x, np.float64) if x.dtype.kind in "fc" else None, keepdims=True)
expr: row_sum(x)
domain: {x: [0, 100]}
accuracy: {rtol: 1e-5}
