op: FlipRows
doc: Each row backwards. Only a gradient may call it, and there it is a view.
inputs: [x]
python: {function: false}
eager: x[..., ::-1]
external: {signature: (n)->(n), inline: true}
gradient: {x: flip_rows(grad)}
