op: Copy
doc: Write src into dst, broadcasting and casting as dst[...] = src does.
inputs: [src]
types: [bool, int, float, complex]
python: {destination: dst}
eager: src
expr: src
accuracy: {ulp: 0}
