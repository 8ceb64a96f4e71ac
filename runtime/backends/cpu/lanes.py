"""Spells the nodes that compute, as against those that read an argument."""

from collections.abc import Mapping, Sequence

from ...core.dtypes import float32
from ...ir.kernel import ROUND_TO_ODD, Action, Node, Reduction, Routine
from ...planner.dialect import Dialect
from .conversions import Conversions
from .ir import Value
from .vectors import Vectors


class Lanes:
    def __init__(self, vectors: Vectors, dialect: Dialect) -> None:
        self._vectors, self._dialect = vectors, dialect
        self._conversions = Conversions(vectors)
        self.convert = self._conversions.convert
        self._short_nans = self._conversions.short_nans

    def compute(
        self, nodes: Sequence[Node], index: int, values: Mapping[int, Value]
    ) -> Value:
        vectors, node = self._vectors, nodes[index]
        args = [values[arg] for arg in node.args]
        if node.action is Action.CONSTANT:
            constant = vectors.constant(node.dtype, node.number)
            if node.dtype is float32:
                self._short_nans.add_constant(constant, node.number)
            return constant
        if node.action is Action.CONVERT:
            source, to_odd = nodes[node.args[0]].dtype, node.detail == ROUND_TO_ODD
            return self.convert(args[0], source, node.dtype, to_odd)
        if node.action is Action.RARELY:
            return self._rarely(node.routine, *args)
        lane = node.call.lane
        out = Value(vectors.type(node.dtype), vectors.ir.new_name())
        types = vectors.type(lane), vectors.integers(lane), vectors.of("i1")
        placeholders = dict(zip("FIB", types, strict=True))
        placeholders |= {"out": out.name, "N": str(vectors.width)}
        names, ir = (arg.name for arg in args), vectors.ir
        ir.do(self._dialect.emit_lane_op(node.call, names, placeholders, ir.new_name))
        self._short_nans.add_result(out, node.call.op, args)
        return out

    def combine(self, reduction: Reduction, a: Value, b: Value) -> Value:
        return reduction.combine.run([a, b], self.compute)

    def _rarely(
        self, routine: Routine, condition: Value, usual: Value, *arguments: Value
    ) -> Value:
        ir = self._vectors.ir
        return ir.replaced_if(
            self._vectors.any(condition),
            usual,
            lambda: ir.select(condition, routine.run(arguments, self.compute), usual),
        )
