"""A kernel's structure, which is its cache key, and the sizes it is launched with."""

import math
from collections.abc import Callable, Sequence
from enum import auto
from typing import NamedTuple, TypeVar

from lanefuse.generated.model import Op, Piece

from ..core.dtypes import DType
from .graph import Choice, Nest, Tag

V = TypeVar("V")

# To float32, on the way to a narrower float: truncate, and set the lowest bit if that
# lost anything. The narrowing that follows is then the only rounding.
ROUND_TO_ODD = "odd"


class Stepping(Tag):
    """How an operand moves along an axis."""

    CONTIGUOUS = auto()
    UNIFORM = auto()
    STRIDED = auto()


class Operand(NamedTuple):
    dtype: DType
    stepping: Stepping


class Action(Tag):
    """What a node does. The comments give the meaning of its `detail`."""

    LOAD = auto()  # an operand's index
    RAMP = auto()  # the index of an operand whose offsets are its values
    # From an index to a distance in bytes, plus any second arg. A bad index sets the last
    # operand, and gives a distance from which nothing is loaded and to which nothing goes.
    LOCATE = auto()  # the index of the count among the scalars; the stride is next
    GATHER = auto()  # an operand's index; it is loaded from that distance further on
    # Only a Store takes it. The first arg goes as far past the operand as the second says.
    # None, or what combines the old value with it: a Call, and once lowered a Routine.
    SCATTER = auto()
    # Only a Store takes it. The first arg is stored where the second is true, and nothing elsewhere.
    MASKED = auto()
    # The index of an operand where blocks start. The arg, a ramp, numbers their elements.
    BLOCKS = auto()
    # A Piece of the arg's element. In an int32, the bits above it hold anything.
    FIELD = auto()
    ENTRY = auto()  # bytes, of which the arg numbers a word. It is never out of range
    SCALAR = auto()  # a scalar's index
    CALL = auto()  # a Call. Lowering replaces these by the actions below
    CONSTANT = auto()  # the bit pattern
    ROW_LENGTH = auto()
    COLUMN = auto()
    # Between two lane types, or between a narrow type and its own lane.
    CONVERT = auto()  # None, or ROUND_TO_ODD
    PRIMITIVE = auto()  # a Call of an op that has a snippet
    # A Reduction. If that has a step, its operands follow the term that they make.
    REDUCE = auto()
    # A Reduction, of each element with those before it. The second arg is that of the whole
    # row: a backend that cuts rows into parts needs its partial results, and others drop it.
    SCAN = auto()
    # A Routine. Where the first arg is true, that of the args after the second; else the second.
    RARELY = auto()
    # A state's number. It is the state's value before a step, and at first its arg.
    STATE = auto()
    # The first arg, a state, is the second after each step. This is its value after the last.
    LAST = auto()


# The actions whose detail is an operand's number.
OPERAND_READS = Action.LOAD, Action.RAMP, Action.GATHER, Action.BLOCKS
# The actions that give no value, but say how a Store writes.
WRITES = Action.SCATTER, Action.MASKED


class Call(NamedTuple):
    op: Op
    lane: DType
    attrs: tuple[Choice, ...] = ()
    result: int = 0  # which of them, if the op has several


class Node(NamedTuple):
    """A value. `args` are earlier nodes. The properties give `detail` its type."""

    action: Action
    dtype: DType
    args: tuple[int, ...] = ()
    detail: "int | str | bytes | Call | Routine | Reduction | Piece | None" = None

    @property
    def number(self) -> int:
        assert isinstance(self.detail, int)
        return self.detail

    @property
    def call(self) -> Call:
        assert isinstance(self.detail, Call)
        return self.detail

    @property
    def piece(self) -> Piece:
        assert isinstance(self.detail, Piece)
        return self.detail

    @property
    def routine(self) -> "Routine":
        assert isinstance(self.detail, Routine)
        return self.detail

    @property
    def reduction(self) -> "Reduction":
        assert isinstance(self.detail, Reduction)
        return self.detail


class Routine(NamedTuple):
    """Lane code of its own. Its first nodes stand for its arguments."""

    nodes: tuple[Node, ...]
    result: int

    def run(
        self,
        arguments: Sequence[V],
        compute: Callable[[Sequence[Node], int, dict[int, V]], V],
    ) -> V:
        values = dict(enumerate(arguments))
        for index in range(len(arguments), len(self.nodes)):
            values[index] = compute(self.nodes, index, values)
        return values[self.result]


class Reduction(NamedTuple):
    identity: int  # a bit pattern
    combine: Routine  # of two partial results
    # Whether it is a scan's, whose total must be the scan's own last result to the bit.
    scans: bool = False
    # Of a term's operands and the total so far. A tile takes it in place of `combine`.
    step: Routine | None = None
    # If it is an inner contraction's: which of the launch's inner axes it runs along.
    inner_axis: int | None = None
    # A cheaper step, which gives the same total or else a NaN.
    quick_step: Routine | None = None


class Store(NamedTuple):
    operand: int
    node: int


class Tiled(NamedTuple):
    """How a contraction's operands step along the rows of its tiles, and through its depth."""

    rows: tuple[Stepping, ...]
    depth: tuple[Stepping, ...]
    # How many axes make up each.
    row_axes: int
    depth_axes: int
    # For each inner axis, how each operand steps along it.
    inner: tuple[tuple[Stepping, ...], ...] = ()
    # Whether its rows are the steps of a carry. If not, any states step from chunk to chunk.
    is_carry: bool = False


class Kernel(NamedTuple):
    """What one lane does. Every load comes before any store."""

    operands: tuple[Operand, ...]
    scalars: tuple[DType, ...]
    nodes: tuple[Node, ...]
    stores: tuple[Store, ...]
    reduces: bool
    # If rows lie side by side in memory: how each operand steps from one to the next.
    across: tuple[Stepping, ...] = ()
    # If so, it reduces its depth, and has a result for each column.
    tiled: Tiled | None = None
    nest: Nest | None = None

    def contiguous_operands(self) -> set[int]:
        return self.operands_that_step(Stepping.CONTIGUOUS)

    def operands_that_step(self, stepping: Stepping) -> set[int]:
        operands = enumerate(self.operands)
        return {number for number, operand in operands if operand.stepping is stepping}

    def operands_of(self, *actions: Action) -> set[int]:
        return {node.number for node in self.nodes if node.action in actions}

    def block_operands(self) -> dict[int, Node]:
        """Returns each BLOCKS node, by the operand that numbers its elements."""
        blocks = (node for node in self.nodes if node.action is Action.BLOCKS)
        return {self.nodes[node.args[0]].number: node for node in blocks}

    def stored_operands(self) -> set[int]:
        return {store.operand for store in self.stores}

    def scattered_operands(self) -> set[int]:
        return self._stored_by(Action.SCATTER)

    def masked_operands(self) -> set[int]:
        return self._stored_by(Action.MASKED)

    def _stored_by(self, action: Action) -> set[int]:
        stores, nodes = self.stores, self.nodes
        return {operand for operand, node in stores if nodes[node].action is action}


class Axis(NamedTuple):
    size: int
    strides: tuple[int, ...]  # in bytes, for each operand


class Launch(NamedTuple):
    """A kernel runs over rows of `columns`. No size is zero, unless it is reduced."""

    kernel: Kernel
    columns: Axis
    outer: tuple[Axis, ...]  # innermost first; there is at least one
    offsets: tuple[int, ...]  # in bytes, from each operand's memory
    # For each operand, the first one that shares its memory.
    memories: tuple[int, ...] = ()
    # A contraction's further axes, innermost first. Its outer ones are then a batch.
    tile_rows: tuple[Axis, ...] = ()
    depth: tuple[Axis, ...] = ()
    inner: tuple[Axis, ...] = ()  # one for each inner contraction

    @property
    def rows(self) -> int:
        return math.prod(axis.size for axis in self.outer)

    def operand_bytes(self) -> list[int]:
        """The size of each operand, not counting what broadcasting repeats."""
        kernel = self.kernel
        axes = self.columns, *self.outer, *self.tile_rows, *self.depth, *self.inner
        # An index moves through a table, where its strides do not.
        tables = kernel.scattered_operands() | kernel.operands_of(Action.GATHER)

        def count_of(operand: int) -> int:
            is_table = operand in tables
            moving = [axis.size for axis in axes if axis.strides[operand] or is_table]
            return math.prod(moving)

        counts = [*map(count_of, range(len(kernel.operands)))]
        pairs = zip(counts, kernel.operands, strict=True)
        sizes = [count * operand.dtype.block_bytes for count, operand in pairs]
        for ramp, node in kernel.block_operands().items():
            blocks, sizes[ramp] = counts[ramp] // node.dtype.block_size, 0
            sizes[node.number] = blocks * node.dtype.block_bytes
        return sizes
