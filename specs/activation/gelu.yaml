op: GELU
doc: |
  x times the standard normal distribution function at x.

  By default this is the tanh approximation; approximate="none" gives the erf form.
inputs: [x]
attrs: {approximate: [tanh, none]}
aliases: {torch: [gelu], overridable: [torch]}
eager: >
  x / (1 + np.exp(-math.sqrt(8 / math.pi) * (x + 0.044715 * x**3)))
  if approximate == "tanh"
  else x * np.vectorize(math.erfc, otypes=[float])(-x / math.sqrt(2)) / 2
expr: tanh_gelu(x) if approximate == "tanh" else erf_gelu(x)
accuracy: {rtol: 2e-5, atol: 1e-36, float64: {ulp: 4, atol: 1e-320}}
