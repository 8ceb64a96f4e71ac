op: ScatterRows
doc: Rows of zeros, with each value added at the column that it names. Only a gradient may call it.
inputs: [{name: columns, type: int}, values]
python: {function: false}
eager: np.sum(values[..., None] * (columns[..., None] == np.arange(values.shape[-1])), -2)
external: {signature: "(n),(n)->(n)"}
