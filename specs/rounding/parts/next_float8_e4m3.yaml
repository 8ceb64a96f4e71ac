op: NextFloat8E4M3
doc: nextafter in float8_e4m3.
internal: true
inputs: [x1, x2]
eager: np.nextafter(np.clip(x1, -448, 448).astype("float8_e4m3fn"), np.clip(x2, -448, 448).astype("float8_e4m3fn")).astype(x1.dtype)
expr: >
  next_float(cast(x1, "float8_e4m3"), cast(x2, "float8_e4m3"),
    0.125, 0.001953125, 448)
