op: Radians
doc: An angle in degrees, as radians.
inputs: [x]
aliases: {numpy: [radians, deg2rad], torch: [deg2rad]}
eager: np.radians(x)
expr: x * 0.017453292519943295
accuracy: {ulp: 1.5}
