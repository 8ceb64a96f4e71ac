"""A recorded program: instructions that read and write numbered slots, in order.

A slot is a buffer or a number. Running the instructions one by one defines the result;
the planner's task is to get the same bits from fewer launches. A graph holds no memory
and no scalar's value, so equal graphs share one plan.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeVar

from lanefuse.generated.model import Op

from ..core.dtypes import DType
from ..core.layout import Layout, Shape


class Access(NamedTuple):
    """A view of a slot. Its layout is canonical, and never of a block type."""

    slot: int
    offset: int
    layout: Layout


class Scalar(NamedTuple):
    slot: int
    dtype: DType


class Ramp(NamedTuple):
    """Integers that need no memory: each is the offset that its element would have.

    Only a store takes one.
    """

    offset: int
    layout: Layout


class Lookup(NamedTuple):
    """The element of `first` that lies as many strides on as its index says. Only a store takes one."""

    first: Access
    indices: Access
    size: int
    stride: int

    @property
    def table(self) -> Access:
        """All that it may read, with the axis that the index runs along in front."""
        return _prefixed(self.first, self.size, self.stride)


View = TypeVar("View", Access, Ramp)
Source = Access | Scalar | Ramp | Lookup


class Instruction(NamedTuple):
    op: Op
    attrs: tuple[Any, ...]
    lane: DType
    operands: tuple[Source | None, ...]  # None takes the op's default
    result: Access
    domain: Shape  # what the operands broadcast to, less leading ones
    defines: bool  # nothing else writes the result's bytes before it
    # What its rows run along, counted from the end. None if it has no rows.
    axis: int | None = None

    def reads(self) -> Iterator[Access]:
        for operand in self.operands:
            if isinstance(operand, Access):
                yield operand
            elif isinstance(operand, Lookup):
                yield operand.indices
                # As a broadcast view it equals no write, and so shares a lane with none.
                yield _prefixed(operand.table, 2, 0)

    def buffers(self) -> set[object]:
        """What it may take a kernel's operands for. A lookup has one to report faults in."""
        found: set[object] = {self.result, *self.reads()}
        if type(self.operands[0]) in (Ramp, Lookup):
            found.add(self.operands[0])
        return found

    @property
    def scalars(self) -> int:
        kinds = [*map(type, self.operands)]
        return kinds.count(Scalar) + 2 * kinds.count(Lookup)

    @property
    def is_lane_wise(self) -> bool:
        """Whether it could as well run on any view of its operands and result."""
        return self.axis is None and not isinstance(self.operands[0], Lookup)

    def with_views(self, change: Callable[[Any], Any]) -> "Instruction":
        """With each Access and Ramp changed, the result included."""

        def changed(operand: Source | None) -> Source | None:
            if isinstance(operand, Lookup):
                return operand._replace(
                    first=change(operand.first), indices=change(operand.indices)
                )
            return change(operand) if isinstance(operand, Access | Ramp) else operand

        return self._replace(
            operands=tuple(map(changed, self.operands)), result=change(self.result)
        )


class Graph(NamedTuple):
    instructions: tuple[Instruction, ...]
    # For each slot, what to allocate; None where the caller gives the value.
    slots: tuple[Layout | None, ...]
    # The allocated slots that the caller will see.
    kept: frozenset[int]

    def is_observable(self, slot: int) -> bool:
        return self.slots[slot] is None or slot in self.kept


def _prefixed(access: Access, size: int, stride: int) -> Access:
    shape, strides, dtype, device = access.layout
    return access._replace(
        layout=Layout((size, *shape), (stride, *strides), dtype, device)
    )
