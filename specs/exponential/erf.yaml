op: Erf
doc: The error function.
inputs: [x]
aliases: {scipy: [special.erf], torch: [erf]}
eager: np.vectorize(math.erf, otypes=[float])(x)
let:
  size: abs(x)
  # erf(x) / x - 1
  near_single: >
    polynomial(x * x, 0.12837917, -0.37612626, 0.11283579, -0.026853347, 0.005187162,
    -0.0007997853, 7.806903e-05)
  near_double: >
    polynomial(x * x, 0.12837916709551256, -0.37612638903183343, 0.11283791670936891,
    -0.026866170641937633, 0.005223977596449332, -0.000854832546559748,
    0.00012055279738746561, -1.4924447562498272e-05, 1.6443883272509087e-06,
    -1.6181601999647448e-07, 1.360488311305496e-08, -7.583004405619476e-10)
  # log(1 - erf(x)), up to where erf(x) rounds to 1
  flat: by_precision(4, 6)
  past_one: where(size > flat, flat, size) - 1
  far_single: >
    polynomial(past_one, -1.8496056, -2.638963, -0.8431683, -0.04128285, 0.009495413,
    -0.001518781, 0.00010182361)
  far_double: >
    polynomial(past_one, -1.8496055099332482, -2.6389675142347766, -0.8431072563595798,
    -0.04156109801943455, 0.010033825104187365, -0.00197790067539214,
    0.00023731402382366534, 2.63034709073269e-05, -2.721365700991367e-05,
    9.692890448279054e-06, -2.1547606501018984e-06, 2.2245067422820782e-07,
    4.8105455893300854e-08, -2.94029509143664e-08, 7.39999089024631e-09,
    -1.111945196004954e-09, 9.66153124013167e-11, -3.750721337240776e-12)
expr:
  float32: where(size < 1, mul_add(x, near_single, x), copysign(1 - exp(far_single), x))
  float64: where(size < 1, mul_add(x, near_double, x), copysign(1 - exp(far_double), x))
gradient: {x: grad * 1.1283791670955126 * exp(-x * x)}
accuracy: {ulp: 2}
