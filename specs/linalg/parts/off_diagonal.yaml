op: OffDiagonal
doc: A matrix with zeros on its diagonal.
internal: true
inputs: [x]
eager: np.tril(x, -1) + np.triu(x, 1)
external: {signature: "(n,n)->(n,n)", inline: true}
gradient: {x: off_diagonal(grad)}
