op: MaskedFill
doc: x, with value wherever mask is true. Unlike where, it always has the dtype of x.
inputs: [x, {name: mask, type: bool}, {name: value, weak: true}]
types: [bool, int, float, complex]
aliases: {torch: [masked_fill], overridable: [torch]}
eager: np.where(mask, value, x)
expr: where(mask, value, x)
accuracy: {ulp: 0}
