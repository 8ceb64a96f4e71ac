% if schema:
# yaml-language-server: $schema=${schema}
% endif
# The file gives the function its name: ${name}(x, slope=1.702).
format: ${format_version}
op: ${kind}
doc: x times the sigmoid of slope * x.

# Tensors. An optional one is written {name: bias, default: 0}, and one that holds an
# integer for each row {name: label, type: int, per: row}.
inputs: [{name: x, doc: The values to gate.}]
# Numbers, each with its default or `required`. A new value compiles nothing.
# An integer is written {seed: {type: int}}.
scalars: {slope: {default: 1.702, doc: How sharply the gate opens.}}

# The op in NumPy. `lanefuse check` runs it in float64, as the truth.
eager: x / (1 + np.exp(-slope * x))
# The op in terms of other ops, for every backend. With row_sum, row_max or cumsum
# in it, it works along the last axis. x[:half] and x[0::2] are pieces of a row.
expr: x * sigmoid(slope * x)

# For several results, or to write an input, replace `eager` and `expr` with:
# results:
#   gate: {eager: 1 / (1 + np.exp(-slope * x)), expr: sigmoid(slope * x), dtype: float16}
#   x: {eager: x * slope, expr: x * slope, into: x}

# The functions of other libraries that it stands for inside a fused function:
# aliases: {numpy: [i0], torch: [mish]}

# A backend can have a snippet of its own instead:
# lanes:
#   llvm: $out = fmul $F $x, $slope
#   ptx: mul.rn.$F $out, $x, $slope;
#   glsl: $x * $slope
#   msl: $x * $slope

# What `lanefuse check` holds it to, and where. Without a domain, that is everywhere.
accuracy: {rtol: 1e-5}
domain: {x: [-20, 20], slope: [1, 2]}
