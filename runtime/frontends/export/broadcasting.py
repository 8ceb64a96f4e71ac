"""Finds the axes that may *broadcast*: have size 1, and be repeated along the others' size.

A package serves such a call by repeating the argument first. That is right if the function,
given the short axis, records the same instructions on values that are only shorter there.
To prove it, the trace that has a symbol for each axis is replayed with 1 for those symbols.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any

from ...core.layout import padded
from ...core.symbols import Arithmetic, Symbol, symbols_in
from ...ir.graph import Access, Instruction, Kind, Lookup
from .shape_envs import ExportEnv, Point, checker
from .traces import Argument, Exported, ParameterAxis, dense_arguments
from .variables import AxesTrace, Variables, broadcast, trace_axes

# Each takes a few replays.
MAX_AXES = 48


def broadcasting_axes(
    exported: Exported,
    examples: Sequence[Argument],
    variables: Variables,
    points: Sequence[Point],
    written: Collection[int],
) -> set[ParameterAxis]:
    """The axes that may broadcast on each branch that the function takes at these points."""
    sharing: defaultdict[int, list[ParameterAxis]] = defaultdict(list)
    for axis, variable in [*variables.of_axes.items()][:MAX_AXES]:
        sharing[variable].append(axis)
    shared = [axes for axes in sharing.values() if axes[1:]]
    branches: list[_Branch] = []
    for point in points if shared else ():
        if not any(branch.is_taken_at(point) for branch in branches):
            arguments = dense_arguments(examples, variables.of_axes, point)
            branches.append(_Branch(trace_axes(exported, arguments), variables, point))

    def may(short: list[ParameterAxis]) -> bool:
        is_written = any(parameter in written for parameter, _ in short)
        return not is_written and all(branch.allows(short) for branch in branches)

    found: set[ParameterAxis] = set()
    for axes in shared:
        if all(may([axis for axis in axes if axis != long]) for long in axes):
            found.update(axes)
            continue
        chosen: list[ParameterAxis] = []
        for axis in reversed(axes[1:] if may(axes[1:]) else axes):
            if may([*chosen, axis]):
                chosen.append(axis)
        found.update(chosen)
    return found


class _BroadcastingEnv(ExportEnv):
    """Works out what two axes broadcast to, given that each is 1 or has the full size."""

    def add(self, operation: Arithmetic, *operands: Any) -> Any:
        if operation is not broadcast:
            return super().add(operation, *operands)
        a, b = map(self.simplified, operands)
        return b if type(a) is int and a == 1 else a

    def test(self, operation: Arithmetic, *operands: object) -> bool:
        """Sizes are equal only if they are proved to be."""
        return self.add(operation, *operands) is True


class _Branch:
    """One path through the function."""

    def __init__(self, made: AxesTrace, variables: Variables, point: Point) -> None:
        graph, rest, results = made.traced[:3]
        numbers = [*symbols_in(rest)], [array.layout.shape for array in results.arrays]
        self._trace, self._guards = (numbers, graph), made.env.guards
        self._env = _BroadcastingEnv(point, range(variables.sizes))
        self._axes = made.axes
        self._sizes = [
            (
                self._env.variables[variables.of_axes[axis]]
                if axis in variables.of_axes
                else symbol.value
            )
            for axis, symbol in zip(made.axes, made.env.variables, strict=True)
        ]
        self._env.replay(self._guards, self._given(()))
        self.is_taken_at = checker(self._env.guards)
        self._long = self._env.replay(self._trace, self._given(()))

    def allows(self, short: Collection[ParameterAxis]) -> bool:
        """Whether these axes may be 1 together."""
        env, given = self._env, self._given(short)
        guards = {(guard.operation, id(guard.operands[0])) for guard in env.guards}
        try:
            conditions = env.replay(
                [guard.operands[0] for guard in self._guards], given
            )
            numbers, graph = env.replay(self._trace, given)
            for guard, condition in zip(self._guards, conditions, strict=True):
                assert guard.operation
                if type(condition) is not Symbol:
                    guard.operation(condition)
                elif (guard.operation, id(condition)) not in guards:
                    return False
        except (ArithmeticError, ValueError):
            return False
        long_numbers, long = self._long
        return numbers == long_numbers and all(
            _is_shorter(a, b)
            and (
                b.defines
                or graph.slots[b.results[0].slot] == long.slots[b.results[0].slot]
            )
            for a, b in zip(graph.instructions, long.instructions, strict=True)
        )

    def _given(self, short: Collection[ParameterAxis]) -> dict[int, Any]:
        pairs = enumerate(zip(self._axes, self._sizes, strict=True))
        return {at: 1 if axis in short else size for at, (axis, size) in pairs}


def _is_shorter(short: Instruction, long: Instruction) -> bool:
    rank = max(len(long.domain), -(long.axis or 0))
    domains = [padded(domain, rank, 1) for domain in (short.domain, long.domain)]
    # The axes after a row's set its order of summation.
    if long.axis and domains[0][long.axis :] != domains[1][long.axis :]:
        return False
    if long.kind is Kind.SCATTER and short.domain != long.domain:
        return False
    if not long.defines and short.results != long.results:
        return False
    return all(
        map(_repeats_to, short.operands + short.results, long.operands + long.results)
    )


def _repeats_to(short: object, long: object) -> bool:
    if isinstance(short, Access) and isinstance(long, Access):
        sizes = zip(short.layout.shape, long.layout.shape, strict=True)
        return all(a in (1, b) for a, b in sizes)
    if isinstance(short, Lookup) and isinstance(long, Lookup):
        indices = zip(short.indices, long.indices, strict=True)
        return _repeats_to(short.first, long.first) and all(
            a.size == b.size and _repeats_to(a.positions, b.positions)
            for a, b in indices
        )
    return short == long
