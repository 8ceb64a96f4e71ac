op: ShiftRows
doc: Each row moved one column on, with the first of fill's ahead of it. Only a gradient may call it.
inputs: [x, fill]
python: {function: false}
# A view of longer rows, so that x is stored whole, by the kernel that computes it.
eager: np.concatenate([fill[..., :1], x], -1)[..., :-1]
external: {signature: "(n),(n)->(n)", inline: true}
