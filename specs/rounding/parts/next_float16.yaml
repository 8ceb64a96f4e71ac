op: NextFloat16
doc: nextafter in float16.
internal: true
inputs: [x1, x2]
eager: np.nextafter(x1.astype(np.float16), x2.astype(np.float16)).astype(x1.dtype)
expr: >
  next_float(cast(x1, "float16"), cast(x2, "float16"),
    0.0009765625, 5.960464477539063e-08, 65504)
