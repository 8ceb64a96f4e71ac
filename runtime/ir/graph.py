"""A recorded program: instructions that read and write numbered slots, in order.

A slot is a buffer or a number. Running the instructions one by one defines the result;
the planner's task is to get the same bits from fewer launches. A graph holds no memory
and no scalar's value, so equal graphs share one plan.
"""

import itertools
from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple, Protocol, TypeVar

from lanefuse.generated.model import Op
from lanefuse.generated.ops import WHERE_OP

from ..core.dtypes import DType, int8
from ..core.layout import Layout, Shape

# The value of one of an op's attrs.
Choice = str | DType


class Tag(Enum):
    # Graphs and kernels are hashed on every new shape, and Enum's own hash runs in Python.
    __hash__ = object.__hash__


class Kind(Tag):
    MAP = auto()  # an op, on each lane or row of its operands
    GATHER = auto()  # a store of its one operand, a Lookup
    SCATTER = auto()  # an op on a Lookup and a value, written to where it was looked up
    CONTRACT = auto()  # a row op, whose rows run along axes that its result lacks
    # An op of some states and then other operands, which gives the next states, for each position
    # along `axis` in turn. Its results are each state at every position, and then at the last.
    # If the op reduces, its rows run along the axis after that one.
    CARRY = auto()
    EXTERNAL = auto()  # a call into the arrays' own library


class Access(NamedTuple):
    """A view of a slot.

    Its layout is never of a block type. Unless an external call or a contraction takes it,
    it is canonical. Only an external call takes a complex one.
    """

    slot: int
    offset: int
    layout: Layout


class Scalar(NamedTuple):
    slot: int
    dtype: DType


class Ramp(NamedTuple):
    """Integers that need no memory: each is the offset that its element would have.

    Only a store takes one, unless it numbers blocks.
    """

    offset: int
    layout: Layout


class Index(NamedTuple):
    """Positions along an axis of this size and stride."""

    positions: Access
    size: int
    stride: int


class Lookup(NamedTuple):
    """The element that lies as many strides on from `first` as each index says."""

    first: Access
    indices: tuple[Index, ...]

    @property
    def table(self) -> Access:
        """All that it may reach, with the axes that the indices run along in front."""
        table = self.first
        for _, size, stride in reversed(self.indices):
            table = _prefixed(table, size, stride)
        return table

    # As broadcast views these equal no other access, and so share a lane with none.

    @property
    def as_read(self) -> Access:
        return _prefixed(self.table, 2, 0)

    @property
    def as_written(self) -> Access:
        return _prefixed(self.table, 3, 0)


class Blocks(NamedTuple):
    """Elements of a block type. They are numbered from the first in `extent`, a run of bytes.

    An op takes them as they are, and reads pieces of their fields.
    """

    extent: Access
    numbers: Ramp
    dtype: DType

    @property
    def first(self) -> Access:
        slot, offset, layout = self.extent
        return Access(slot, offset, Layout((), (), int8, layout.device))

    @property
    def as_read(self) -> Access:
        return _prefixed(self.extent, 2, 0)

    def moved_to(self, first: Access) -> "Blocks":
        return self._replace(extent=first._replace(layout=self.extent.layout))


View = Access | Ramp
AnyView = TypeVar("AnyView", Access, Ramp)
Source = Access | Ramp | Scalar | Lookup | Blocks


def dtype_of(source: Source) -> DType:
    """Returns the dtype in which a kernel receives an operand."""
    if isinstance(source, Scalar):
        return source.dtype.lane
    if isinstance(source, Blocks):
        return source.dtype
    return (source.first if isinstance(source, Lookup) else source).layout.dtype


class Affine(NamedTuple):
    """A position: a start, plus a step for each move along some axes, which are given by number."""

    start: int
    steps: tuple[tuple[int, int], ...] = ()


class Nest(NamedTuple):
    """What the planner knows of a contraction that keeps states, and may compute its own terms."""

    # How many of the last axes of its depth belong to inner contractions, which have one each.
    inner_axes: int = 0
    # The operands that must be the same for all the rows of a tile.
    shared: tuple[int, ...] = ()
    # If some terms change nothing: the operands that give minus the first other one, and the stop.
    span: tuple[int, ...] = ()
    # So many of its last results are the last values of states, which a backend may keep there.
    homes: int = 0


class Contraction(NamedTuple):
    # The sizes of the axes that it reduces, if any. They are numbered after the domain's.
    depth: Shape
    # For each operand, where it is read along each of its own axes. No position is out of range.
    # The planner turns these into strides, and leaves none.
    maps: tuple[tuple[Affine, ...], ...] = ()
    # An *inner* value is one that only a later reduction reads, and that is larger than what it is
    # computed from, as attention's scores are. These say whether its result is, and which operands are.
    is_inner: bool = False
    inner_operands: tuple[int, ...] = ()
    nest: Nest | None = None


class Reindexing(Protocol):
    def __call__(self, view: AnyView, /) -> AnyView: ...


class Instruction(NamedTuple):
    kind: Kind
    op: Op
    attrs: tuple[Choice, ...]
    lane: DType
    operands: tuple[Source | None, ...]  # None takes the op's default
    results: tuple[Access, ...]
    domain: Shape  # what the operands broadcast to, less leading ones
    defines: bool  # nothing else writes its results' bytes before it
    # What its rows run along, counted from the end. None if it has no rows.
    axis: int | None = None
    contraction: Contraction | None = None

    @property
    def depth(self) -> Shape:
        return self.contraction.depth if self.contraction else ()

    @property
    def nest(self) -> Nest | None:
        return self.contraction.nest if self.contraction else None

    @property
    def result(self) -> Access:
        """The result of an instruction that has just one."""
        (only,) = self.results
        return only

    @property
    def device(self) -> str:
        return self.results[0].layout.device

    def reads(self) -> Iterator[Access]:
        for operand in self.operands:
            if isinstance(operand, Access):
                # Many lanes read each element of a contraction's operand.
                is_shared = self.contraction or self.kind is Kind.CARRY
                yield _prefixed(operand, 2, 0) if is_shared else operand
            elif isinstance(operand, Lookup):
                yield from (index.positions for index in operand.indices)
                yield operand.as_read
            elif isinstance(operand, Blocks):
                yield operand.as_read

    def buffers(self) -> set[Source | None]:
        """What it may take a kernel's operands for. A lookup has one to report faults in."""
        found: set[Source | None] = {*self.results, *self.reads()}
        if type(self.operands[0]) in (Ramp, Lookup):
            found.add(self.operands[0])
        elif isinstance(self.operands[0], Blocks):
            found.add(self.operands[0].numbers)
        return found

    @property
    def scalars(self) -> int:
        first = self.operands[0]
        bounds = 2 * len(first.indices) if type(first) is Lookup else 0
        return [*map(type, self.operands)].count(Scalar) + bounds

    @property
    def is_lane_wise(self) -> bool:
        """Whether it has one result, and could as well run on any view of that."""
        return self.axis is None and self.kind is Kind.MAP and len(self.results) == 1

    @property
    def is_masked_store(self) -> bool:
        """Whether it is `x <- where(mask, new, x)`, which writes only what the mask selects."""
        return self.op is WHERE_OP and not self.defines

    def with_views(self, change: Reindexing) -> "Instruction":
        """Returns the instruction with each view changed, the results included."""

        def changed(operand: Source | None) -> Source | None:
            if isinstance(operand, Lookup):
                first, indices = operand
                moved = (Index(change(view), *axis) for view, *axis in indices)
                return Lookup(change(first), tuple(moved))
            if isinstance(operand, Access):
                return change(operand)
            if isinstance(operand, Blocks):
                blocks = operand.moved_to(change(operand.first))
                return blocks._replace(numbers=change(operand.numbers))
            return change(operand) if isinstance(operand, Ramp) else operand

        results = tuple([change(result) for result in self.results])
        operands = tuple(map(changed, self.operands))
        return self._replace(operands=operands, results=results)


class Graph(NamedTuple):
    instructions: tuple[Instruction, ...]
    # For each slot, what to allocate; None where the caller gives the value.
    slots: tuple[Layout | None, ...]
    # The allocated slots that the caller will see.
    kept: frozenset[int]

    def is_observable(self, slot: int) -> bool:
        return self.slots[slot] is None or slot in self.kept

    def written(self) -> set[int]:
        return set(self.write_counts())

    def write_counts(self) -> Counter[int]:
        """Returns how many results each slot receives."""
        results = (instruction.results for instruction in self.instructions)
        return Counter(result.slot for result in itertools.chain(*results))


def _prefixed(access: Access, size: int, stride: int) -> Access:
    shape, strides, dtype, device = access.layout
    layout = Layout((size, *shape), (stride, *strides), dtype, device)
    return access._replace(layout=layout)
