op: CodeBelow
doc: x less its fraction, and at most `most`. It is 0 if x is not finite.
inputs: [x, most]
python: {function: false}
eager: np.where(np.isfinite(x), np.minimum(np.trunc(x), most), 0)
expr: where(isfinite(x), minimum(trunc(x), most), 0)
domain: {x: [0, 1e6], most: [1, 255]}
accuracy: {ulp: 0}
