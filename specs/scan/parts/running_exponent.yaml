op: RunningExponent
doc: Roughly log2 of the size of the running product, leaving out zeros and what is not finite.
internal: true
inputs: [x]
eager: np.round(np.cumsum(np.log2(np.where(np.isfinite(x) & (x != 0), np.abs(x), 1)), -1))
expr: round(cumsum(log2(where(isfinite(x) & (x != 0), abs(detached(x)), 1))))
