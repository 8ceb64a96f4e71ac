op: Dropout
doc: |
  Zeroes each element with probability p, and scales up the rest.

  The same seed and shape give the same mask, so a backward pass need not store it.
inputs: [x, {name: index, type: position}]
scalars: {seed: {default: required, type: int}, p: 0.5}
eager: np.where(lf.random_uniform(seed, index) >= p, x / (1 - p), 0)
expr: where(random_uniform(seed, index) >= p, x * (1 / (1 - p)), 0)
domain: {x: [-100, 100], p: [0, 0.9]}
accuracy: {ulp: 3}
