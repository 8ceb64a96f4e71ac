"""Renders the nodes that compute, in any backend's values."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence

from ..core.dtypes import DType, bfloat16, bool_, float32
from ..core.narrow_floats import (
    NARROW_FLOATS,
    BitArithmetic,
    V,
    round_to_bfloat16,
    round_to_odd,
    saturate,
)
from ..ir.kernel import ROUND_TO_ODD, Action, Call, Node, Reduction
from ..planner.stages import step_args
from .arithmetic import Arithmetic


class LaneRenderer(Arithmetic[V], BitArithmetic[V]):
    """A backend supplies the instructions, which have LLVM's names.

    `binary` takes add sub mul udiv smin and or xor shl lshr ashr fadd fsub. `compare` takes
    eq ne slt sle sgt sge ult of integers, and olt ole ord une of floats.
    """

    @abstractmethod
    def primitive(self, call: Call, args: Sequence[V], dtype: DType) -> V: ...

    @abstractmethod
    def rarely(self, condition: V, usual: V, compute: Callable[[], V], /) -> V:
        """Returns the usual value, or the computed one where the condition holds."""

    @abstractmethod
    def convert_plainly(self, value: V, source: DType, target: DType) -> V:
        """Converts as C does. A float outside an integer type's range gives anything."""

    @abstractmethod
    def entry(self, table: bytes, index: V) -> V:
        """Returns a word of a table, which the kernel then holds."""

    def extend(self, narrow: V) -> V:
        """Returns a narrow float's bits as an int32, if it is not already held as one."""
        return narrow

    def truncate(self, bits: V, dtype: DType) -> V:
        """The inverse of `extend`."""
        return bits

    def compute(self, nodes: Sequence[Node], index: int, values: Mapping[int, V]) -> V:
        node = nodes[index]
        args = [values[arg] for arg in node.args]
        if node.action is Action.CONSTANT:
            return self.constant(node.dtype, node.number)
        if node.action is Action.PRIMITIVE:
            return self.primitive(node.call, args, node.dtype)
        if isinstance(node.detail, bytes):
            return self.entry(node.detail, *args)
        if node.action is Action.RARELY:
            condition, usual, *arguments = args
            run = node.routine.run
            return self.rarely(condition, usual, lambda: run(arguments, self.compute))
        source = nodes[node.args[0]].dtype
        if node.detail == ROUND_TO_ODD:
            return round_to_odd(self, self.convert, args[0], source)
        return self.convert(args[0], source, node.dtype)

    def combine(self, reduction: Reduction, a: V, b: V) -> V:
        return reduction.combine.run([a, b], self.compute)

    def identity(self, node: Node) -> V:
        """Returns a reduction's total of no terms."""
        return self.constant(node.dtype, node.reduction.identity)

    def step(self, node: Node, total: V, values: Mapping[int, V]) -> V:
        """Takes one more term, which is among the values, into a tile's total."""
        args = [values[arg] for arg in step_args(node)]
        if step := node.reduction.step:
            return step.run([*args, total], self.compute)
        return self.combine(node.reduction, total, *args)

    def steps(
        self, nodes: Sequence[Node], totals: Sequence[V], values: Mapping[int, V]
    ) -> list[V]:
        return [self.step(*pair, values) for pair in zip(nodes, totals, strict=True)]

    def convert(self, value: V, source: DType, target: DType) -> V:
        """Defines each conversion. A backend may override it with quicker code for the same bits."""
        if source is bfloat16:
            return self.reinterpret(self.binary("shl", self.extend(value), 16), float32)
        if target is bfloat16:
            bits = self.binary("lshr", round_to_bfloat16(self, value), 16)
            return self.truncate(bits, target)
        if source in NARROW_FLOATS:
            return NARROW_FLOATS[source].widen(self, self.extend(value))
        if target in NARROW_FLOATS:
            return self.truncate(NARROW_FLOATS[target].narrow(self, value), target)
        if target is bool_:
            test = "une" if source.category == "float" else "ne"
            return self.compare(test, value, self.constant(source, 0))
        converted = self.convert_plainly(value, source, target)
        if (source.category, target.category) == ("float", "int"):
            return saturate(self, value, source, converted, target)
        return converted
