op: TransposeRows
doc: The last two axes swapped. Only a gradient may call it, and there it is a view.
inputs: [x]
python: {function: false}
eager: np.swapaxes(x, -1, -2)
external: {signature: "(n,m)->(m,n)"}
gradient: {x: transpose_rows(grad)}
