op: LowerHalf
doc: The lower triangle of a matrix, with half its diagonal.
internal: true
inputs: [x]
eager: (np.tril(x) + np.tril(x, -1)) / 2
external: {signature: "(n,n)->(n,n)", inline: true}
gradient: {x: lower_half(grad)}
