"""Finds which sizes of an exported function's arguments vary, and which must be equal.

The function is traced with a symbol for each axis. The example may be square, or have an axis
of 1, by chance, so this trace takes no short cut that it cannot prove.
"""

import operator
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, cast

from ...core.layout import Layout
from ...core.symbols import Symbol, hint, require, symbols_in
from ...tracing.calls import Traced
from .polynomials import Operation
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
    generic: Point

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
            more = set[int]().union(*broken) - moving
            if not (old and at < self.sizes and more):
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

    def test(self, operation: Operation, *operands: object) -> bool:
        condition = self.add(operation, *operands)
        is_equality = operation is operator.eq
        if type(condition) is not Symbol or self.is_short_cut and is_equality:
            return condition is True
        if condition.number == self.denied:
            self._has_denied = True
            return False
        if self._has_denied and (condition.value or not is_equality):
            raise _Survived
        return super().test(operation, *operands)

    def common_size(self, a: int, b: int) -> int | None:
        if hint(a) != hint(b):
            return None
        size = self.add(broadcast, a, b)
        self.naturals.update(symbol.number for symbol in symbols_in(size))
        return cast(int, size)


class _TiedEnv(ExportEnv):
    """Has a variable for each class of equal axes, of which any may instead be the constant 1."""

    def add(self, operation: Operation, *operands: Any) -> Any:
        if operation is not broadcast:
            return super().add(operation, *operands)
        a, b = map(self.simplified, operands)
        return b if type(a) is int and a == 1 else a

    def test(self, operation: Operation, *operands: object) -> bool:
        """Sizes are equal only if they are proved to be."""
        return self.add(operation, *operands) is True


class AxesTrace(NamedTuple):
    """A trace with a variable for each of `axes`."""

    axes: list[ParameterAxis]
    env: ExportEnv
    traced: Traced

    def tied(
        self, variables: Variables, point: Point
    ) -> tuple[ExportEnv, dict[int, Any]]:
        """An environment of the function's variables, and what each axis is there, to replay with."""
        env, of_axes = _TiedEnv(point, range(variables.sizes)), variables.of_axes
        return env, {
            symbol.number: (
                env.variables[of_axes[axis]] if axis in of_axes else symbol.value
            )
            for axis, symbol in zip(self.axes, self.env.variables, strict=True)
        }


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
    made = trace_axes(exported, examples) if sizes else None
    equal, guards = _unify(exported, examples, made.env) if made else (_Classes(), [])
    # Each class of equal axes is led by its first, and each number is a class of its own.
    leaders = [*map(equal.find, range(len(sizes))), *range(len(sizes), len(values))]
    kept = sorted({*leaders} - {_FIXED})
    axes = zip([*sizes, *numbers], leaders, strict=True)
    of_axes = {axis: kept.index(leader) for axis, leader in axes if leader != _FIXED}
    generic = example = tuple(values[at] for at in kept)
    variables = Variables(of_axes, len(kept) - len(numbers), example, [], generic)
    if made is None:
        return variables
    env, given = made.tied(variables, example)
    env.replay(guards, given)
    for guard in env.guards:
        tied = {at for at in variables_in(guard) if at < variables.sizes}
        if _equation(guard) is not None and len(tied) > 1:
            variables.equations.append((tied, checker([guard])))
    holds, seen = checker(env.guards), Counter[float]()
    for at, size in enumerate(example[: variables.sizes]):
        seen[size] += 1
        point = variables.moved(generic, at, max(size, 1) * (1 + 2 * seen[size]))
        generic = point if generic[at] == size and holds(point) else generic
    return variables._replace(generic=generic)


def _unify(
    exported: Exported, examples: Sequence[Argument], env: ExportEnv
) -> tuple["_Classes", list[Symbol]]:
    """The classes of symbols that must be equal; and the guards, less any chance equalities."""
    equal, guards = _Classes(), []

    def classes(sizes: Iterable[Any]) -> set[int]:
        return {
            equal.find(size.number) if type(size) is Symbol else _FIXED
            for size in sizes
        }

    def is_demanded(equation: Symbol) -> bool:
        try:
            trace_axes(exported, examples, equation.number, env.is_exact)
        except (_Survived, Exception) as ending:
            return not isinstance(ending, _Survived)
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
    is_equation = guard.operation is require and condition.operation is operator.eq
    return condition if is_equation else None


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
