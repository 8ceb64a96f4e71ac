op: HalfPower
doc: pow(x, 0.5), which differs from sqrt(x) at -0 and -inf.
internal: true
inputs: [x]
substitutes: {numpy: sqrt, torch: sqrt}
eager: np.where(np.isinf(x), np.inf, np.sqrt(x) + 0)
expr: where(x == -inf, inf, abs(sqrt(x)))
gradient: {x: grad * 0.5 / out}
accuracy: {ulp: 0.5}
