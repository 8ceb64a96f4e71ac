op: Mean
doc: The mean along the axes.
inputs: [x]
types: [float, complex]
python: {axis: all}
rows: {regroups: true}
aliases: {numpy: [mean], torch: [mean]}
eager: lf.row_mean(x)
expr: row_mean(x)
domain: {x: [0, 100]}
accuracy: {rtol: 1e-5}
