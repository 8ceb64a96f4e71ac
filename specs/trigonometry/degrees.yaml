op: Degrees
doc: An angle in radians, as degrees.
inputs: [x]
aliases: {numpy: [degrees, rad2deg], torch: [rad2deg]}
eager: np.degrees(x)
expr: x * 57.29577951308232
accuracy: {ulp: 1.5}
