op: SigmoidSlope
doc: The derivative of sigmoid, which keeps its digits in both tails.
internal: true
inputs: [x]
eager: np.exp(-np.abs(x)) / (1 + np.exp(-np.abs(x))) ** 2
let: {decay: exp(-abs(x))}
expr: tame_quotient(decay, square(1 + decay))
gradient: {x: -grad * out * tanh(x / 2)}
accuracy: {ulp: 6}
