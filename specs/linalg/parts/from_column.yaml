op: FromColumn
doc: The sum of each row, without that axis.
internal: true
inputs: [x]
eager: x.sum(-1)
external: {signature: "(n)->()", inline: true}
gradient: {x: as_column(grad)}
