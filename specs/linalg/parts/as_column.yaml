op: AsColumn
doc: Each element as a row of its own.
internal: true
inputs: [x]
sizes: {i: 1}
eager: x[..., None]
external: {signature: "()->(i)", inline: true}
gradient: {x: from_column(grad)}
