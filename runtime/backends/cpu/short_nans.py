"""Finds the float32 values that round to bfloat16 with no test for NaN.

A NaN that was a bfloat16 is zero in its low half. LLVM promises that arithmetic gives
either the default NaN or an operand's, so the results of such values are short too.
"""

import re
from collections.abc import Sequence

from .ir import Value

# One instruction, on nothing but placeholders.
_ARITHMETIC = re.compile(
    r"\$out = (fadd|fsub|fmul|fdiv|fneg|select|call \$F @llvm\.(fma|sqrt|fabs)\()([ ,)]|\$\w+)+\s*"
)


class ShortNans(set[Value]):
    def add_constant(self, value: Value, bits: int) -> None:
        if bits & 0x7FFFFFFF <= 0x7F800000:
            self.add(value)

    def add_result(self, value: Value, snippet: str, args: Sequence[Value]) -> None:
        are_short = all(each in self or each.type.endswith(" i1>") for each in args)
        if are_short and _ARITHMETIC.fullmatch(snippet):
            self.add(value)
