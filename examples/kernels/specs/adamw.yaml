op: AdamW
doc: |
  One step of AdamW, which updates a parameter and its two moments in place.

  step counts from 1.
inputs: [param, gradient, mean, square]
scalars:
  step: required
  lr: 1e-3
  beta1: 0.9
  beta2: 0.999
  eps: 1e-8
  weight_decay: 1e-2
let:
  m: beta1 * mean + (1 - beta1) * gradient
  v: beta2 * square + (1 - beta2) * gradient * gradient
  # These hold only scalars, so no element pays for them.
  rate: lr / -expm1(step * log(beta1))
  unbias: rsqrt(-expm1(step * log(beta2)))
results:
  mean:
    into: mean
    expr: m
    eager: (m := beta1 * mean + (1 - beta1) * gradient)
  square:
    into: square
    expr: v
    eager: (v := beta2 * square + (1 - beta2) * gradient**2)
  param:
    into: param
    expr: param * (1 - lr * weight_decay) - rate * m / (sqrt(v) * unbias + eps)
    eager: >
      param * (1 - lr * weight_decay)
      - lr * m / (1 - beta1**step) / (np.sqrt(v / (1 - beta2**step)) + eps)
domain:
  param: [-4, 4]
  gradient: [-1, 1]
  mean: [-1, 1]
  square: [0.01, 1]
  step: {range: [1, 1000], whole: true}
  lr: [1e-5, 1e-2]
  beta1: [0.8, 0.95]
  beta2: [0.9, 0.9999]
  eps: [1e-10, 1e-6]
  weight_decay: [0, 0.1]
accuracy: {rtol: 1e-6, atol: 1e-6}
