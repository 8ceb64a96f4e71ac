op: CoshTimes
doc: cosh(x) * factor, in the manner of exp_times.
internal: true
inputs: [x, factor]
eager: np.where(factor == 0, factor, np.cosh(np.asarray(x, np.longdouble)) * factor)
expr: rarely(~(abs(x) < 80), exp_times(abs(x), factor, -1), cosh(x) * factor)
