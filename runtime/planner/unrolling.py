"""Writes a tiny axis, such as xyz or RGB, out as code, so that vectors can run along a long one.

Each operand that moves along it becomes several. A reduction along it becomes the same
tree of ops that a vector's lanes would have gone through, so no bit changes.
"""

import functools
from collections.abc import Sequence

from ..core import host
from ..core.symbols import known_le, specialised, sym_max
from ..ir.kernel import (
    OPERAND_READS,
    Action,
    Axis,
    Kernel,
    Launch,
    Node,
    Operand,
    Routine,
    Store,
)
from .dialect import Dialect
from .geometry import steppings_of
from .lowering import lower
from .scans import prefixes

TINY = 2, 3, 4
# Beyond this, compiling would take longer than most uses gain.
MAX_NODES = 2000


def unroll(launch: Launch, dialect: Dialect) -> tuple[Launch, list[int]] | None:
    """Returns the launch with a tiny axis unrolled, and the operand that each of its own was."""
    kernel, columns, (first, *others), offsets, memories, *_ = launch
    # A scatter counts even if nothing reads it, and so no store takes it.
    scatters = any(node.action is Action.SCATTER for node in kernel.nodes)
    if kernel.across or kernel.tiled or scatters or kernel.block_operands():
        return None
    strides = zip(first.strides, columns.strides, strict=True)
    # Whether the first axis's elements lie between those of a row.
    interleaves = (inner and inner * first.size == outer for inner, outer in strides)
    if is_of_rows := (kernel.reduces or first.size != 1) and _is_tiny(columns):
        tiny, columns = columns, first
    elif any(interleaves) and _is_tiny(first):
        tiny = first
    else:
        return None
    counts = tuple([specialised(tiny.size) if stride else 1 for stride in tiny.strides])
    made = _unrolled(kernel, specialised(tiny.size), counts, is_of_rows, dialect)
    if len(made.nodes) > MAX_NODES:
        return None
    sources, starts = [], []
    for source, stride in enumerate(tiny.strides):
        sources += [source] * counts[source]
        starts += [offsets[source] + piece * stride for piece in range(counts[source])]
    columns, *outer = (
        Axis(size, tuple([strides[source] for source in sources]))
        for size, strides in (columns, *(others or [Axis(1, (0,) * len(counts))]))
    )
    dtypes = (operand.dtype for operand in made.operands)
    operands = tuple(map(Operand, dtypes, steppings_of(made, columns)))
    made = made._replace(operands=operands)
    memories = tuple([sources.index(memories[source]) for source in sources])
    return Launch(made, columns, tuple(outer), tuple(starts), memories), sources


def _is_tiny(axis: Axis) -> bool:
    return known_le(sym_max(TINY[0] - axis.size, axis.size - TINY[-1]), 0)


@functools.lru_cache(maxsize=256)
def _unrolled(
    kernel: Kernel, size: int, counts: Sequence[int], is_of_rows: bool, dialect: Dialect
) -> Kernel:
    """Returns the kernel, unrolled. `counts` says how many operands each one becomes."""
    kernel, copier = lower(kernel, dialect), _Copier()
    firsts = [sum(counts[:number]) for number in range(len(counts))]
    copies: list[list[int]] = []
    for node in kernel.nodes:
        given = [copies[arg] for arg in node.args]
        if is_of_rows and node.action is Action.REDUCE:
            copies.append([copier.total(node, given[0])] * size)
        elif is_of_rows and node.action is Action.SCAN:
            copies.append(copier.running_totals(node, given[0]))
        elif is_of_rows and node.action in (Action.COLUMN, Action.ROW_LENGTH):
            numbers = range(size) if node.action is Action.COLUMN else [size] * size
            patterns = (host.bits_of(number, node.dtype) for number in numbers)
            copies.append([copier.constant(node, bits) for bits in patterns])
        else:
            copies.append([])
            for piece in range(size):
                copy = node._replace(args=tuple([nodes[piece] for nodes in given]))
                if node.action in OPERAND_READS:
                    operand = firsts[node.number] + piece % counts[node.number]
                    copy = copy._replace(detail=operand)
                copies[-1].append(copier.add(copy))
    stores = (
        Store(firsts[operand] + piece, copies[node][piece])
        for operand, node in kernel.stores
        for piece in range(counts[operand])
    )
    pairs = zip(kernel.operands, counts, strict=True)
    operands = tuple(operand for operand, count in pairs for _ in range(count))
    nodes, reduces = tuple(copier.numbers), kernel.reduces and not is_of_rows
    return Kernel(operands, kernel.scalars, nodes, tuple(stores), reduces)


class _Copier:
    def __init__(self) -> None:
        self.numbers: dict[Node, int] = {}

    def add(self, node: Node) -> int:
        return self.numbers.setdefault(node, len(self.numbers))

    def constant(self, like: Node, bits: int) -> int:
        return self.add(Node(Action.CONSTANT, like.dtype, (), bits))

    def total(self, node: Node, terms: Sequence[int]) -> int:
        identity = self.constant(node, node.reduction.identity)
        combine = node.reduction.combine
        totals = [self._call(combine, identity, term) for term in terms]
        for lane in reversed(range(1, len(totals))):
            partner = lane - (1 << lane.bit_length() - 1)
            totals[partner] = self._call(combine, totals[partner], totals[lane])
        return totals[0]

    def running_totals(self, node: Node, terms: list[int]) -> list[int]:
        identity = self.constant(node, node.reduction.identity)
        combine = functools.partial(self._call, node.reduction.combine)
        return [combine(identity, prefix) for prefix in prefixes(terms, combine)]

    def _call(self, routine: Routine, *arguments: int) -> int:
        def copy(nodes: Sequence[Node], index: int, values: dict[int, int]) -> int:
            args = tuple([values[arg] for arg in nodes[index].args])
            return self.add(nodes[index]._replace(args=args))

        return routine.run(arguments, copy)
