"""Finds the axes that may *stretch*: have size 1, and be repeated along the others' size.

A package serves such a call by repeating the argument first. That is right if the function,
given the short axis, records the same instructions on values that are only shorter there.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from ...core.layout import Layout, Shape, padded
from ...core.symbols import ShapeEnv
from ...ir.graph import Access, Instruction, Kind, Lookup
from ...tracing.calls import Traced
from .cases import Case
from .sizes import Variables
from .traces import Exported, PortAxis, Seen, dense_ports, trace

# Each takes a few traces.
MAX_AXES = 48


def stretching_axes(
    exported: Exported,
    ports: Sequence[Seen],
    variables: Variables,
    cases: Sequence[Case],
    written: Collection[int],
) -> set[PortAxis]:
    sharing: defaultdict[int, list[PortAxis]] = defaultdict(list)
    for axis, variable in [*variables.of_axes.items()][:MAX_AXES]:
        sharing[variable].append(axis)
    found: set[PortAxis] = set()
    for variable, axes in sharing.items():
        if axes[1:] and not any(variable in each.asked_by_user for each in cases):
            points = [each.point for each in cases if each.point[variable] > 1]
            judges = [_Judge(exported, ports, variables, each) for each in points]
            found.update(_of_one_size(axes, judges, written) if judges else ())
    return found


def _of_one_size(
    axes: list[PortAxis], judges: list["_Judge"], written: Collection[int]
) -> list[PortAxis]:
    def may(short: list[PortAxis]) -> bool:
        return all(at not in written for at, _ in short) and all(
            it.may_stretch(short) for it in judges
        )

    if all(may([it for it in axes if it != long]) for long in axes):
        return axes
    chosen: list[PortAxis] = []
    for axis in reversed(axes[1:] if may(axes[1:]) else axes):
        if may([*chosen, axis]):
            chosen.append(axis)
    return chosen


class _Judge:
    def __init__(
        self,
        exported: Exported,
        ports: Sequence[Seen],
        variables: Variables,
        point: Sequence[float],
    ) -> None:
        self._exported, self._ports = exported, ports
        self._axes, self._values = variables.of_axes, [*point, 1]
        self._long = self._trace(())

    def may_stretch(self, axes: Collection[PortAxis]) -> bool:
        try:
            short, long = self._trace(axes), self._long
        except Exception:
            return False
        pairs = zip(short.graph.instructions, long.graph.instructions, strict=False)
        return [*_outline(short)] == [*_outline(long)] and all(
            _is_shorter(a, b, short.graph.slots, long.graph.slots) for a, b in pairs
        )

    def _trace(self, short: Collection[PortAxis]) -> Traced:
        ports = dense_ports(
            self._ports, self._axes | dict.fromkeys(short, -1), self._values
        )
        return trace(self._exported, ports, ShapeEnv([])).traced


def _outline(traced: Traced) -> Iterator[object]:
    yield from (each[:4] + each[7:] for each in traced.graph.instructions)
    yield from ((each.slot, each.layout) for each in traced.results.arrays)
    # An array that each trace makes anew is told by its values.
    yield from (
        it.tobytes() if hasattr(it, "tobytes") else repr(it)
        for it in traced.rest
        if getattr(it, "size", 0) < 1 << 16
    )


def _is_shorter(
    short: Instruction,
    long: Instruction,
    short_slots: Sequence[Layout | None],
    long_slots: Sequence[Layout | None],
) -> bool:
    rank = max(len(long.domain), -(long.axis or 0))
    domains = [padded(each.domain, rank, 1) for each in (short, long)]
    # The axes after a row's set its order of summation.
    if long.axis and domains[0][long.axis :] != domains[1][long.axis :]:
        return False
    if long.kind is Kind.SCATTER and short.domain != long.domain:
        return False
    slot = long.results[0].slot
    if not long.defines and (
        short.results != long.results or short_slots[slot] != long_slots[slot]
    ):
        return False
    pairs = zip(
        short.operands + short.results, long.operands + long.results, strict=True
    )
    return all(_is_same_or_shorter(a, b) for a, b in pairs)


def _is_same_or_shorter(short: object, long: object) -> bool:
    if isinstance(short, Access) and isinstance(long, Access):
        return short.slot == long.slot and _repeats_to(
            short.layout.shape, long.layout.shape
        )
    if isinstance(short, Lookup) and isinstance(long, Lookup):
        indices = zip(short.indices, long.indices, strict=True)
        return _is_same_or_shorter(short.first, long.first) and all(
            a.size == b.size and _is_same_or_shorter(a.positions, b.positions)
            for a, b in indices
        )
    return short == long


def _repeats_to(short: Shape, long: Shape) -> bool:
    sizes = zip(padded(short, len(long), 1), long, strict=False)
    return len(short) <= len(long) and all(a in (1, b) for a, b in sizes)
