op: SiLUAndMul
doc: The SiLU of the first half of each row, times the second half.
inputs: [x]
eager: lf.silu((halves := np.split(x, 2, -1))[0]) * halves[1]
expr: silu(x[:half]) * x[half:]
domain: {x: [-20, 20]}
accuracy: {ulp: 5}
