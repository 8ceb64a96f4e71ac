op: XLogY
doc: x times the logarithm of y, which is 0 where x is 0 and y is no NaN.
inputs: [x, y]
aliases: {scipy: [special.xlogy], overridable: [scipy]}
eager: np.where((x == 0) & ~np.isnan(y), 0, x * np.log(y))
expr: where((x == 0) & ~isnan(y), 0, x * log(y))
gradient: {x: "where((x == 0) & (y <= 0), 0, grad * log(y))", y: "where(x == 0, 0, grad * x / y)"}
accuracy: {ulp: 4}
