"""Spells the nodes that compute, for one element."""

from collections.abc import Mapping, Sequence

from ...core import host
from ...core.dtypes import DType, bfloat16, bool_, float32
from ...core.narrow_floats import (
    NARROW_FLOATS,
    round_to_bfloat16,
    round_to_odd,
    saturate,
)
from ...ir.kernel import ROUND_TO_ODD, Action, Node, Reduction
from .code import Code, Value, held_as


class Elements:
    def __init__(self, code: Code) -> None:
        self._code = code

    def compute(
        self, nodes: Sequence[Node], index: int, values: Mapping[int, Value]
    ) -> Value:
        code, node = self._code, nodes[index]
        args = [values[arg] for arg in node.args]
        if node.action is Action.CONSTANT:
            return code.constant(held_as(node.dtype), node.number)
        if node.action is Action.PRIMITIVE:
            return code.primitive(node.call, args, node.dtype)
        if node.action is Action.RARELY:
            condition, usual, *arguments = args
            result = code.variable_from(usual)
            with code.when(condition):
                code.assign(result, node.routine.run(arguments, self.compute))
            return result
        source = nodes[node.args[0]].dtype
        if node.detail == ROUND_TO_ODD:
            return round_to_odd(code, self.convert, args[0], source)
        return self.convert(args[0], source, node.dtype)

    def combine(self, reduction: Reduction, a: Value, b: Value) -> Value:
        return reduction.combine.run([a, b], self.compute)

    def convert(self, value: Value, source: DType, target: DType) -> Value:
        code = self._code
        if native := code.convert_natively(value, source, target):
            return native
        if source is bfloat16:
            return code.reinterpret(code.binary("shl", value, 16), float32)
        if target is bfloat16:
            return code.binary("lshr", round_to_bfloat16(code, value), 16)
        if source in NARROW_FLOATS:
            return NARROW_FLOATS[source].widen(code, value)
        if target in NARROW_FLOATS:
            return NARROW_FLOATS[target].narrow(code, value)
        if source.lane is not source:
            spare = 32 - 8 * source.block_bytes
            return (
                value
                if source.is_unsigned
                else code.binary("ashr", code.binary("shl", value, spare), spare)
            )
        if target.lane is not target:
            return code.binary("and", value, (1 << 8 * target.block_bytes) - 1)
        if source is bool_:
            return code.select(value, self._number(1, target), self._number(0, target))
        if target is bool_:
            test = "une" if source.category == "float" else "ne"
            return code.compare(test, value, self._number(0, source))
        if (source.category, target.category) == ("float", "int"):
            return saturate(code, value, source, code.cast(value, target), target)
        return code.cast(value, target)

    def _number(self, number: float, dtype: DType) -> Value:
        return self._code.constant(dtype, host.bits_of(number, dtype))
