op: Sparsemax
doc: The nearest point to each row whose values are at least 0 and sum to 1, by Newton's method.
inputs: [x]
scalars: {steps: {type: int, default: 10}}
axes: {x: [j], out: [j]}
sizes: {step: steps}
requires: [size(j) > 0, steps >= 8]
eager: |
  sums = np.cumsum(-np.sort(-x), -1)
  return np.maximum(x - np.max((sums - 1) / np.arange(1, x.shape[-1] + 1), -1, keepdims=True), 0)
carry:
  level:
    over: step
    start: max(x, over=j) - 1
    next: level + (sum(relu(x - level), over=j) - 1) / sum(where(x > level, 1, 0), over=j)
expr: relu(x - last(level, over=step))
domain: {x: [-2, 2], steps: [8, 12]}
accuracy: {atol: 1e-5}
