"""Records an op that has named axes, as ordinary instructions on views of its inputs.

`sizes` binds each axis to a size. `evaluating` runs the op's formula on the `terms`, which stay
unrecorded until a reduction or the result needs them. `reading` turns an index into a view, and
`carries` records what passes along an axis.
"""
