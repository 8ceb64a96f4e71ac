op: SigmoidSlope
doc: The derivative of sigmoid, which keeps its digits in both tails.
internal: true
inputs: [x]
eager: np.exp(-np.abs(x)) / (1 + np.exp(-np.abs(x))) ** 2
expr: tame_quotient(decay(x), square(1 + decay(x)))
gradient: {x: -grad * out * tanh(x / 2)}
accuracy: {ulp: 6}
