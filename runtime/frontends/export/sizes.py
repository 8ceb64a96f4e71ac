"""Finds which sizes of an exported function's arguments vary, and which vary together.

The example may be square, or have an axis of 1, by chance. So each axis is scaled by a factor
of its own, and axes are tied only where the function then fails.
"""

import operator
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...core.layout import Layout
from ...core.symbols import ShapeEnv, Symbol, require
from .guards import Waiving, guards_of, replayed, variables_in
from .traces import Exported, PortAxis, Seen, dense_ports, trace

# A value for each variable.
Point = tuple[float, ...]


class Variables(NamedTuple):
    """The sizes come first, and then the numbers."""

    of_axes: dict[PortAxis, int]
    sizes: int
    example: Point
    # One with no coincidences.
    generic: Point


def find_variables(exported: Exported, ports: Sequence[Seen]) -> Variables:
    axes = {
        (at, axis): size
        for at, each in enumerate(ports)
        if isinstance(each, Layout) and exported.is_dynamic
        for axis, size in enumerate(each.shape)
    }
    numbers = {(at, 0): it for at, it in enumerate(ports) if not isinstance(it, Layout)}
    example = [*axes.values(), *numbers.values()]
    search = _Search(exported, ports, [*axes, *numbers], example, len(axes))
    generic, leaders = search.run() if axes else (example, [*range(len(example))])
    kept = sorted({each for each in leaders if each is not None})
    return Variables(
        {
            axis: kept.index(it)
            for axis, it in zip([*axes, *numbers], leaders, strict=True)
            if it is not None
        },
        len(kept) - len(numbers),
        tuple(example[each] for each in kept),
        tuple(generic[each] for each in kept),
    )


class _Search:
    def __init__(
        self,
        exported: Exported,
        ports: Sequence[Seen],
        axes: list[PortAxis],
        example: list[float],
        sizes: int,
    ) -> None:
        self._exported, self._ports, self._example = exported, ports, example
        self._variables = {axis: at for at, axis in enumerate(axes)}
        self._groups = [{at} for at in range(sizes)]
        self._factors = [1] * sizes

    def run(self) -> tuple[list[float], list[int | None]]:
        """Generic values; and for each variable the first that it equals, or None if it is fixed."""
        env, _ = self._attempt()
        fixed = {
            it for it in variables_in(env.specialisations) if it < len(self._groups)
        }
        for each in env.broadcast:
            if len(pair := self._sizes_in(each.operands)) == 2:
                self._tie(pair)
        seen = Counter[float]()
        for at, group in enumerate(self._groups):
            if at == min(group) and fixed.isdisjoint(group):
                self._scale(group, 3 + 2 * seen[self._example[at]])
                seen[self._example[at]] += 1
        while True:
            env, has_failed = self._attempt()
            if specialised := self._scaled(variables_in(env.specialisations)):
                self._scale(specialised, 1)
            elif has_failed:
                self._mend(env)
            else:
                return [each.value for each in env.variables], self._leaders(env)

    def _attempt(self) -> tuple[Waiving, bool]:
        values = [*self._example]
        for at in self._scaled(range(len(values))):
            values[at] = max(values[at], 1) * self._factors[at]
        env = Waiving(values)
        try:
            trace(
                self._exported,
                dense_ports(self._ports, self._variables, env.symbols),
                env,
            )
        except Exception:
            if values == self._example:
                raise
            return env, True
        return env, False

    def _mend(self, env: Waiving) -> None:
        """By the last equality that failed, and that holds for the example."""
        for condition in reversed(env.unequal):
            sizes = [it for it in variables_in(condition) if it < len(self._groups)]
            if self._scaled(sizes) and self._holds_for_example(condition):
                if {*sizes} <= self._groups[sizes[0]]:
                    return self._scale(sizes, 1)
                return self._tie(sizes)
        return self._scale(range(len(self._groups)), 1)

    def _holds_for_example(self, condition: Symbol) -> bool:
        try:
            twin = replayed(condition, ShapeEnv(self._example))[condition.number]
        except (ArithmeticError, ValueError):
            return False
        return isinstance(twin, Symbol) and bool(twin.value)

    def _leaders(self, env: ShapeEnv) -> list[int | None]:
        self._groups, fixed = [{at} for at in range(len(self._groups))], set()
        for guard in guards_of(env):
            (condition,) = guard.operands
            assert isinstance(condition, Symbol)
            if guard.operation is require and condition.operation is operator.eq:
                sizes = self._sizes_in(condition.operands)
                if len(sizes) == 2:
                    self._tie(sizes)
                elif int in map(type, condition.operands):
                    fixed.update(sizes)
        leaders = [min(it) if fixed.isdisjoint(it) else None for it in self._groups]
        return [*leaders, *range(len(leaders), len(self._example))]

    def _sizes_in(self, operands: Iterable[object]) -> list[int]:
        numbers = (each.number for each in operands if type(each) is Symbol)
        return [each for each in numbers if each < len(self._groups)]

    def _scaled(self, variables: Iterable[int]) -> list[int]:
        return [
            it for it in variables if it < len(self._factors) and self._factors[it] != 1
        ]

    def _tie(self, sizes: Sequence[int]) -> None:
        group = set[int]().union(*(self._groups[each] for each in sizes))
        for each in group:
            self._groups[each] = group
        self._scale(sizes, min(self._factors[each] for each in sizes))

    def _scale(self, sizes: Iterable[int], factor: int) -> None:
        for each in set[int]().union(*(self._groups[each] for each in sizes)):
            self._factors[each] = factor
