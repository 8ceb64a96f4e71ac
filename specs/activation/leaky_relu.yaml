op: LeakyReLU
doc: x where it is positive, else x times negative_slope.
inputs: [x]
scalars: {negative_slope: 0.01}
aliases: {torch: [leaky_relu], overridable: [torch]}
eager: np.where(x > 0, x, x * negative_slope)
expr: where(x > 0, x, x * negative_slope)
accuracy: {ulp: 0.5}
