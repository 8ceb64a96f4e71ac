op: TransposeRows
doc: The last two axes swapped. Only a gradient may call it, and there it is a view.
inputs: [x]
python: {function: false}
eager: x.mT
external: {signature: "(n,m)->(m,n)", inline: true}
gradient: {x: transpose_rows(grad)}
