"""Finds which sizes of an exported function's arguments vary, and which must be equal.

The function is traced with a symbol for each axis. The example may be square, or have an axis
of 1, by chance, so this trace takes no short cut that it cannot prove.
"""

import operator
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, cast

from ...core.layout import Layout
from ...core.symbols import Arithmetic, Symbol, hint, require, symbols_in
from ...tracing.calls import Traced
from .shape_envs import ExportEnv, Point, checker, variables_in
from .traces import Argument, Exported, ParameterAxis, dense_arguments, trace

# Among the numbers of symbols, this stands for any constant.
_FIXED = -1


class Variables(NamedTuple):
    """What may differ from call to call: first the sizes, and then the numbers."""

    of_axes: dict[ParameterAxis, int]  # an axis that has none is fixed
    sizes: int
    example: Point
    # The function's other demands on sizes, such as `n1 == 9 * n0`: their variables, and a test.
    equations: list[tuple[set[int], Callable[[Point], bool]]]
    # A point that takes the example's branches, with fewer coincidences.
    generic: Point = ()

    def moved(self, point: Point, at: int, value: float) -> Point:
        """The point with one variable changed, and in proportion those that equations tie to it."""
        moving, old = {at}, point[at]
        while True:
            moved = [
                size * value // (old or 1) if other in moving else size
                for other, size in enumerate(point)
            ]
            moved[at] = value
            broken = (tied for tied, holds in self.equations if not holds(tuple(moved)))
            if not (
                old and at < self.sizes and (more := set[int]().union(*broken) - moving)
            ):
                return tuple(moved)
            moving.add(max(more))


def broadcast(a: int, b: int) -> int:
    """The size that two axes broadcast to."""
    return b if a == 1 else a


class _Survived(BaseException):
    """The function went on to other things."""


class _AxesEnv(ExportEnv):
    """Has a variable for each axis, and a symbol for the size that two broadcast to."""

    # The number of an equality that holds. It is answered "no", to see if the function raises.
    denied: int | None = None
    _has_denied = False

    def test(self, operation: Arithmetic, *operands: object) -> bool:
        condition = self.add(operation, *operands)
        if (
            type(condition) is not Symbol
            or self.is_short_cut
            and operation is operator.eq
        ):
            return condition is True
        if condition.number == self.denied:
            self._has_denied = True
            return False
        if self._has_denied and (operation is not operator.eq or condition.value):
            raise _Survived
        return super().test(operation, *operands)

    def common_size(self, a: int, b: int) -> int | None:
        if hint(a) != hint(b):
            return None
        size = a if a is b else self.add(broadcast, a, b)
        self._naturals.update(symbol.number for symbol in symbols_in(size))
        return cast(int, size)


class AxesTrace(NamedTuple):
    """A trace with a variable for each of `axes`."""

    axes: list[ParameterAxis]
    env: ExportEnv
    traced: Traced


def trace_axes(
    exported: Exported,
    arguments: Sequence[Argument],
    denied: int | None = None,
    is_exact: bool = False,
) -> AxesTrace:
    sizes, numbers = _sizes_and_numbers(exported, arguments)
    values = sizes | numbers
    env = _AxesEnv([*values.values()], range(len(sizes)))
    env.denied, env.is_exact = denied, is_exact
    variables = {axis: at for at, axis in enumerate(values)}
    try:
        with env.tracing():
            symbolic = dense_arguments(arguments, variables, env.variables)
            return AxesTrace([*values], env, trace(exported, symbolic, env).traced)
    except Exception:
        if is_exact or denied is not None:
            raise
    # The function may rely on a short cut, as a reshape that must not copy does.
    return trace_axes(exported, arguments, is_exact=True)


def find_variables(exported: Exported, examples: Sequence[Argument]) -> Variables:
    sizes, numbers = _sizes_and_numbers(exported, examples)
    values = [*sizes.values(), *numbers.values()]
    equal, guards = _unify(exported, examples) if sizes else (_Classes(), [])
    # Each class of equal axes is led by its first, and each number is a class of its own.
    leaders = [*map(equal.find, range(len(sizes))), *range(len(sizes), len(values))]
    kept = sorted({*leaders} - {_FIXED})
    numbered = {
        at: kept.index(leader) for at, leader in enumerate(leaders) if leader != _FIXED
    }

    def test(guards: list[Symbol]) -> Callable[[Point], bool]:
        holds = checker(guards)
        return lambda point: holds(
            [
                point[numbered[at]] if at in numbered else value
                for at, value in enumerate(values)
            ]
        )

    equations = []
    for guard in guards:
        inputs = variables_in(guard) if _equation(guard) is not None else []
        tied = {numbered[at] for at in inputs if at in numbered and at < len(sizes)}
        if len(tied) > 1:
            equations.append((tied, test([guard])))
    axes, holds = [*sizes, *numbers], test(guards)
    of_axes = {axes[at]: variable for at, variable in numbered.items()}
    example = tuple(values[at] for at in kept)
    variables = Variables(of_axes, len(kept) - len(numbers), example, equations)
    generic, seen = variables.example, Counter[float]()
    for at, size in enumerate(variables.example[: variables.sizes]):
        seen[size] += 1
        point = variables.moved(generic, at, max(size, 1) * (1 + 2 * seen[size]))
        generic = point if generic[at] == size and holds(point) else generic
    return variables._replace(generic=generic)


def _unify(
    exported: Exported, examples: Sequence[Argument]
) -> tuple["_Classes", list[Symbol]]:
    """The classes of symbols that must be equal; and the guards, less any chance equalities."""
    env, equal, guards = trace_axes(exported, examples).env, _Classes(), []

    def classes(sizes: Iterable[Any]) -> set[int]:
        return {
            equal.find(size.number) if type(size) is Symbol else _FIXED
            for size in sizes
        }

    def is_demanded(equation: Symbol) -> bool:
        try:
            trace_axes(exported, examples, equation.number, env.is_exact)
        except _Survived:
            return False
        except Exception:
            return True
        return False

    equal.join([_FIXED, *variables_in(env.specialised)])
    for symbol in [symbol for symbol in env.symbols if symbol.operation is broadcast]:
        equal.join(classes([symbol, *symbol.operands]))
        env.add(require, env.add(operator.eq, *symbol.operands))
    for guard in env.guards:
        equation = _equation(guard)
        if equation is not None and len(classes(equation.operands)) > 1:
            if not is_demanded(equation):
                continue
            equal.join(classes(equation.operands))
        guards.append(guard)
    return equal, guards


def _equation(guard: Symbol) -> Symbol | None:
    """The equality that a guard requires, if it is of that kind."""
    (condition,) = guard.operands
    assert isinstance(condition, Symbol)
    return (
        condition
        if guard.operation is require and condition.operation is operator.eq
        else None
    )


def _sizes_and_numbers(
    exported: Exported, arguments: Sequence[Argument]
) -> tuple[dict[ParameterAxis, float], dict[ParameterAxis, float]]:
    sizes, numbers = dict[ParameterAxis, float](), dict[ParameterAxis, float]()
    for at, argument in enumerate(arguments):
        if not isinstance(argument, Layout):
            numbers[at, 0] = argument
        elif exported.is_dynamic:
            sizes |= {(at, axis): size for axis, size in enumerate(argument.shape)}
    return sizes, numbers


class _Classes:
    """A union-find structure, in which the least member of a class stands for it."""

    def __init__(self) -> None:
        self._parents: dict[int, int] = {}

    def find(self, member: int) -> int:
        while member in self._parents:
            member = self._parents[member]
        return member

    def join(self, members: Iterable[int]) -> None:
        roots = {*map(self.find, members)}
        self._parents |= dict.fromkeys(sorted(roots)[1:], min(roots))
