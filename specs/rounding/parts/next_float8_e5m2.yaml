op: NextFloat8E5M2
doc: nextafter in float8_e5m2.
internal: true
inputs: [x1, x2]
eager: np.nextafter(x1.astype("float8_e5m2"), x2.astype("float8_e5m2")).astype(x1.dtype)
expr: >
  next_float(cast(x1, "float8_e5m2"), cast(x2, "float8_e5m2"),
    0.25, 1.52587890625e-05, 57344)
