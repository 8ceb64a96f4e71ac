op: CumSum
doc: The running sum along an axis. Integers and bools add up in 64 bits, unless dtype is given.
inputs: [x]
types: [int, float]
python: {axis: last}
rows: {accumulates: true}
aliases: {numpy: [cumsum, add.accumulate], torch: [cumsum]}
eager: np.cumsum(x, -1, np.result_type(x, np.float64) if x.dtype.kind in "fc" else None)
# Adding -0 changes nothing, not even a zero's sign.
scan: {identity: -0.0, combine: add}
gradient: {x: flip_rows(cumsum(flip_rows(grad)))}
complex: (cumsum(x.real), cumsum(x.imag))
domain: {x: [0, 100]}
accuracy: {rtol: 1e-5}
