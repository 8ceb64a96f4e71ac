op: ExpBelow
doc: exp(x - peak), for x up to the peak. It is 0 where x is -inf, even if the peak is too.
internal: true
inputs: [x, peak]
eager: np.where(x == -np.inf, 0, np.exp(x - peak))
expr: where(x == -inf, 0, softmax_weight(x - peak))
domain: {x: [-20, 0], peak: [0, 20]}
accuracy: {rtol: 1e-5}
