"""Turns a group of instructions into a kernel, and the slots to launch it on."""

from collections.abc import Callable, Iterator, Sequence

from lanefuse.generated.model import Parameter
from lanefuse.generated.ops import LOGICAL_OR_OP, OVERWRITE_OP

from ..core import host
from ..core.dtypes import DType, bool_, int32, int64
from ..core.layout import Layout
from ..core.promotion import operand_dtype
from ..ir.graph import (
    Access,
    Blocks,
    Instruction,
    Kind,
    Lookup,
    Nest,
    Ramp,
    Scalar,
    Source,
    View,
)
from ..ir.kernel import Action, Call, Kernel, Node, Store


class Assembly:
    """Builds a group's kernel. A read of what the group wrote takes the value, never memory.

    With any lookups, the kernel's last operand is a flag for faults, and its first
    scalars are `bounds`. Neither is among the slots.
    """

    def __init__(
        self, instructions: list[Instruction], needs_memory: Callable[[Access], bool]
    ) -> None:
        self._nodes: list[Node] = []
        self._operands: dict[View, int] = {}
        self._scalars: list[Scalar] = []
        self._values: dict[Source, int] = {}
        self.bounds: tuple[int, ...] = ()
        for instruction in instructions:
            if type(lookup := instruction.operands[0]) is Lookup:
                for _, size, stride in lookup.indices:
                    self.bounds += size, stride
        self._bounds_used = 0
        self.loaded: list[Access] = []
        self._nest: Nest | None = None
        homes: list[Access] = []

        # For each result: the view to store to, and the node.
        written: dict[Access, tuple[Access, int]] = {}
        for instruction in instructions:
            kind, op, attrs, lane, operands, results, *_ = instruction
            reads = instruction.reads()
            self.loaded += (view for view in reads if view not in self._values)
            if kind is Kind.SCATTER:
                written[instruction.result] = self._scatter(instruction)
                continue
            args = tuple(
                self._read(operand) if operand else self._default(parameter, lane)
                for parameter, operand in zip(op.parameters, operands, strict=True)
            )
            if nest := instruction.nest:
                self._nest = self._renumbered(nest, operands)
                homes += results[len(results) - nest.homes :]
            for number, result in enumerate(results):
                call = Call(op, lane, attrs, number)
                node = Node(Action.CALL, result.layout.dtype, args, call)
                stored = self._values[result] = self._add(node)
                if instruction.is_masked_store:
                    earlier = written[result][1] if result in written else None
                    stored = self._masked(stored, earlier)
                written[result] = result, stored
        needed = (
            written[result]
            for result in written
            if result in homes or needs_memory(result)
        )
        self.stores = tuple(Store(self._operand(view), node) for view, node in needed)

    def slots(self) -> tuple[int, ...]:
        # A ramp ignores its memory, so any will do.
        spare = next(view for view in self._operands if isinstance(view, Access))
        views = (spare if isinstance(view, Ramp) else view for view in self._operands)
        return *(view.slot for view in views), *(slot for slot, _ in self._scalars)

    def views(self) -> tuple[View, ...]:
        """The kernel's operands."""
        views = tuple(self._operands)
        flag = Ramp(0, Layout((), (), int32, views[0].layout.device))
        return (*views, flag) if self.bounds else views

    def body(self) -> Kernel:
        """The kernel, less what `geometry.fit` gives it."""
        bounds = [int64] * len(self.bounds)
        scalars = *bounds, *(scalar.dtype.lane for scalar in self._scalars)
        return Kernel(
            (), scalars, tuple(self._nodes), self.stores, False, nest=self._nest
        )

    def _renumbered(self, nest: Nest, sources: Sequence[Source | None]) -> Nest:
        def numbers(places: Sequence[int]) -> tuple[int, ...]:
            views = (sources[place] for place in places)
            return tuple(
                [self._operands[view] for view in views if isinstance(view, Access)]
            )

        return Nest(nest.inner_axes, numbers(nest.shared), numbers(nest.span))

    def _read(self, source: Source) -> int:
        if isinstance(source, Scalar):
            number = len(self.bounds) + len(self._scalars)
            self._scalars.append(source)
            return self._add(Node(Action.SCALAR, source.dtype.lane, (), number))
        if isinstance(source, Lookup):
            distance = self._locate(source)
            dtype, table = source.first.layout.dtype, self._operand(source.first)
            return self._add(Node(Action.GATHER, dtype, (distance,), table))
        if isinstance(source, Blocks):
            args, first = (self._read(source.numbers),), self._operand(source.first)
            return self._add(Node(Action.BLOCKS, source.dtype, args, first))
        if source not in self._values:
            action = Action.RAMP if isinstance(source, Ramp) else Action.LOAD
            node = Node(action, source.layout.dtype, (), self._operand(source))
            self._values[source] = self._add(node)
        return self._values[source]

    def _locate(self, lookup: Lookup) -> int:
        before: list[int] = []
        for index in lookup.indices:
            args = self._read(index.positions), *before
            before = [self._add(Node(Action.LOCATE, int64, args, self._bounds_used))]
            self._bounds_used += 2
        return before[0]

    def _scatter(self, instruction: Instruction) -> tuple[Access, int]:
        lookup, value = instruction.operands
        assert isinstance(lookup, Lookup) and value
        args, op = (self._read(value), self._locate(lookup)), instruction.op
        call = None if op is OVERWRITE_OP else Call(op, instruction.lane)
        node = Node(Action.SCATTER, lookup.first.layout.dtype, args, call)
        return lookup.first, self._add(node)

    def _masked(self, merged: int, earlier: int | None) -> int:
        """What a view is left to store, given a masked store's `where` and any store before it."""
        _, dtype, (mask, new, _), _ = self._nodes[merged]
        if earlier is None:
            return self._add(Node(Action.MASKED, dtype, (new, mask)))
        if self._nodes[earlier].action is not Action.MASKED:
            return merged
        masks = self._nodes[earlier].args[1], mask
        either = self._add(Node(Action.CALL, bool_, masks, Call(LOGICAL_OR_OP, bool_)))
        return self._add(Node(Action.MASKED, dtype, (merged, either)))

    def _default(self, parameter: Parameter, lane: DType) -> int:
        assert parameter.default is not None
        dtype = operand_dtype(parameter, lane)
        bits = host.bits_of(parameter.default, dtype)
        return self._add(Node(Action.CONSTANT, dtype, (), bits))

    def _operand(self, view: View) -> int:
        return self._operands.setdefault(view, len(self._operands))

    def _add(self, node: Node) -> int:
        self._nodes.append(node)
        return len(self._nodes) - 1


def slots_of(instruction: Instruction) -> Iterator[int]:
    """Yields the slots to run an instruction on, if it is no part of a kernel."""
    for source in (*instruction.operands, *instruction.results):
        if isinstance(source, Lookup):
            yield source.first.slot
            yield from (index.positions.slot for index in source.indices)
        elif isinstance(source, Blocks):
            yield source.extent.slot
        elif isinstance(source, Access | Scalar):
            yield source.slot
