op: InSteps
doc: x times the reciprocal of step, as GGUF's encoders round it; or 0 if step is.
inputs: [x, step]
python: {function: false}
eager: x * np.where(step == 0, 0, 1 / step)
expr: x * where(step == 0, 0, 1 / step)
domain: {x: [-1e6, 1e6], step: [1e-6, 1e6]}
accuracy: {ulp: 1.5}
