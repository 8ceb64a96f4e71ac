op: Conj
doc: x with the sign of its imaginary part flipped.
inputs: [x]
types: [bool, int, float]
python: {method: true}
aliases: {numpy: [conj], torch: [conj], overridable: [torch]}
eager: x.conj()
expr: x
complex: (x.real, -x.imag)
accuracy: {ulp: 0}
