op: NextBFloat16
doc: nextafter in bfloat16.
internal: true
inputs: [x1, x2]
eager: np.nextafter(x1.astype("bfloat16"), x2.astype("bfloat16")).astype(x1.dtype)
expr: >
  next_float(cast(x1, "bfloat16"), cast(x2, "bfloat16"),
    0.0078125, 9.183549615799121e-41, 3.3895313892515355e+38)
