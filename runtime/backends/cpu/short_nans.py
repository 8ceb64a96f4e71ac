"""Finds the float32 values that round to bfloat16 with no test for NaN.

A NaN that was a bfloat16 is zero in its low half. An op that `propagates_nans` gives
either the default NaN or an operand's, so its results from such values are short too.
"""

from collections.abc import Sequence

from lanefuse.generated.model import Op

from .ir import Value


class ShortNans(set[Value]):
    def add_constant(self, value: Value, bits: int) -> None:
        if bits & 0x7FFFFFFF <= 0x7F800000:
            self.add(value)

    def add_result(self, value: Value, op: Op, args: Sequence[Value]) -> None:
        are_short = all(arg in self or arg.type.endswith(" i1>") for arg in args)
        if are_short and op.propagates_nans:
            self.add(value)
