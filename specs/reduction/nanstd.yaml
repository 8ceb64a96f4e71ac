op: NanStd
doc: The square root of nanvar.
inputs: [x]
scalars: {correction: 0}
python: {axis: all}
aliases: {numpy: [nanstd], keywords: {ddof: correction}}
eager: np.sqrt(lf.nanvar(x, correction))
expr: sqrt(nanvar(x, correction))
gradient:
  x: >
    where(isnan(x) | (out == 0), 0, grad * (x - nanmean(x)) / out / (row_count(x) - correction))
domain: {x: [-100, 100], correction: [0, 1]}
accuracy: {rtol: 1e-5}
