op: RowHeadroom
doc: The scale of row_centered, for a row whose magnitudes sum to size times 2**40.
internal: true
inputs: [size, eps]
eager: np.ones_like(size * eps)
# A row is lifted only as far as its eps leaves any need, and any room.
expr:
  # 2**-120, 2**-60, 2**120 and 2**60 bring that sum to between 2**-10 and 2**50.
  float32: >
    where(size > 1e21, 7.52316384526264e-37, where(size > 1e3, 8.673617379884035e-19,
    where(size + eps * 1e4 < 1e-33, 1.329227995784916e36,
    where(size + eps * 1e15 < 1e-15, 1.152921504606847e18, 1))))
  # 2**-620 and 2**720.
  float64: >
    where(size > 1e123, 2.2982786799458352e-187,
    where(size + eps * 1e188 < 1e-102, 5.515652263101987e216, 1))
