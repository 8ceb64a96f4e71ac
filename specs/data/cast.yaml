op: Cast
doc: |
  x converted to dtype.

  Floats round to nearest even, and saturate at ±448 in float8_e4m3. A float becomes
  an integer by truncation, with NaN as 0. It saturates at the range of the integer's
  lane type, which for 8 and 16 bits is int32's. Integers wrap.
inputs: [x]
attrs: {dtype: dtype}
types: [bool, int, float, complex]
result: dtype
eager: x
expr: x
gradient: {x: grad}
accuracy: {ulp: 0}
