"""The host DSL: the subset of Python in which all native code but the kernels is written.

Every value is a signed 64-bit word: a number, an address or the bits of a double. `//` and `%`
truncate, `and` and `or` give 0 or 1, and nothing may overflow. The statements are assignment,
`if`, `while`, `for` over a `range` of step 1, and `return`. Python never runs this code. It
imports the modules for their constants, and `parser` reads their text.

A class is a struct, which names the fields at an address. `job.phase` is looked up in the class
that `job` is annotated with, or else in the one class of the module that has such a field.

Names are linked as in C. A function with no body declares one that is defined in another module,
in the renderer's prelude or in a library. Any other word that is called is a function's address.
"""
