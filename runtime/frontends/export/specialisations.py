"""An exported function's *specialisations*: plans in symbols, each with the guards that it needs.

Most functions have one. The others are found by trying values on the far side of each guard.
"""

import itertools
import math
import operator
import random
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, cast

from ...backends.packaging.checks import TOO_LARGE
from ...core.layout import Layout, Shape
from ...core.symbols import (
    Symbol,
    hint,
    steps_to,
    substituted,
    sym_max,
    sym_min,
    symbols_in,
)
from ...execution.program import Values
from ...ir.graph import Graph, Instruction, View
from ...ir.kernel import Kernel, Launch
from ...planner.dialect import Dialect
from ...planner.plan import Plan, launch_of, needs_float64, plan
from ...planner.schedule import Group
from ...planner.strips import in_strips
from .shape_envs import ExportEnv, Point, checker, variables_in
from .traces import (
    Argument,
    Exported,
    ExportTrace,
    ParameterAxis,
    dense_arguments,
    layouts_in,
    trace,
)
from .variables import Variables

MAX_SPECIALISATIONS, MAX_TRACES = 96, 400
WITNESSES, MIN_LARGE = 12, 16
# Sizes and integers are tried up to this.
MAX_TRIED = 1 << 40
# No launch covers more lanes, so that none of its arithmetic overflows.
MAX_LANES = 1 << 46
_TURNING = operator.eq, operator.lt, operator.le, operator.mod, sym_min, sym_max


class Specialisation(NamedTuple):
    env: ExportEnv  # whose point is where it was traced
    holds: Callable[[Point], bool]
    graph: Graph
    plan: Plan
    # For the slots after the arguments': numbers, captured memory, or None.
    rest: Values
    results: dict[int, Layout]  # by slot
    labels: list[str]
    # The variables that it holds for just one value of.
    specialised: list[int]
    # The strides of the parameters that it takes as they lie. It takes the others in C order.
    strides: dict[int, tuple[int, ...]]
    # The axes whose strides follow from nothing else, and so are further variables.
    free_axes: Sequence[ParameterAxis]
    is_for_example: bool = False


class Explorer(NamedTuple):
    """Finds a function's specialisations for one backend."""

    exported: Exported
    examples: Sequence[Argument]
    variables: Variables
    dialect: Dialect

    def dense(self) -> list[Specialisation]:
        """The specialisations for arguments in C order. The first holds for the example."""
        example, generic = self.variables.example, self.variables.generic
        found: list[Specialisation] = []
        refusals: list[Callable[[Point], bool]] = []
        points, tried = deque([generic, example]), set[Point]()
        while points and len(found) < MAX_SPECIALISATIONS and len(tried) < MAX_TRACES:
            point = points.popleft()
            known = [made.holds for made in found] + refusals * (point != example)
            if point in tried or self._is_too_large(point) and point != example:
                continue
            if any(holds(point) for holds in known):
                continue
            tried.add(point)
            env = ExportEnv(point, range(self.variables.sizes))
            if point not in (generic, example):
                env.witnesses = [*self._witnesses(point)]
            try:
                found.append(self._specialise(env))
            except Exception as error:
                if point == example:
                    raise
                refusals.append(_refused(env, error))
            else:
                points += self._neighbours(found[-1])
        first = next(made for made in found if made.holds(example))
        others = (made for made in found if made is not first)
        alike = (made for made in others if _kinds(made) == _kinds(first))
        return [first._replace(is_for_example=True), *alike]

    def _witnesses(self, point: Point) -> Iterator[Point]:
        """Points nearby, with other remainders. Each strided window would else double the plans."""
        chance = random.Random(0)
        large = [at for at in range(self.variables.sizes) if point[at] >= MIN_LARGE]
        for _ in range(WITNESSES):
            near = point
            for at in large:
                near = self.variables.moved(near, at, point[at] + chance.randrange(256))
            yield near

    def _is_too_large(self, point: Point) -> bool:
        """Whether a package would refuse the arguments, before it tried any plan."""
        of_axes = self.variables.of_axes
        for at, example in layouts_in(self.examples).items():
            axes = enumerate(example.shape)
            shape = (
                point[of_axes[at, x]] if (at, x) in of_axes else y for x, y in axes
            )
            if example._replace(shape=cast(Shape, (*shape,))).nbytes >= TOO_LARGE:
                return True
        return False

    def strided(self) -> list[Specialisation]:
        """The specialisation for the example's strides, unless those are C order's."""
        layouts, example = layouts_in(self.examples), self.variables.example
        odd = {at: layout for at, layout in layouts.items() if _is_strided(layout)}
        if not odd:
            return []
        free = [
            (at, axis)
            for at in odd
            for axis, inner in _nesting(odd[at])[1:]
            if inner is None and self.exported.is_dynamic
        ]
        point = *example, *(odd[at].strides[axis] for at, axis in free)
        env = ExportEnv(point, range(self.variables.sizes))
        # A call that fails one of its guards is still served, through a dense copy.
        env.is_exact = True
        return [self._specialise(env, odd, free)._replace(is_for_example=True)]

    def _specialise(
        self,
        traced_in: ExportEnv,
        odd: Mapping[int, Layout] = {},
        free: Sequence[ParameterAxis] = (),
    ) -> Specialisation:
        """Traces and plans the function. The `odd` parameters are laid out as their examples."""
        symbols = cast(list[int], traced_in.variables)
        further = dict(zip(free, symbols[len(self.variables.example) :], strict=True))
        with traced_in.tracing():
            arguments = dense_arguments(self.examples, self.variables.of_axes, symbols)
            for at, example in odd.items():
                given = {axis: further[at, axis] for owner, axis in free if owner == at}
                arguments[at] = _laid_out_as(example, layouts_in(arguments)[at], given)
            made = trace(self.exported, arguments, traced_in)
        env = ExportEnv.for_planning(traced_in.point, range(self.variables.sizes))
        strides = [layouts_in(arguments)[at].strides for at in odd]
        # The planner may count on any equality that the trace's guards imply.
        env.witnesses = [*filter(checker(traced_in.guards), traced_in.witnesses)]
        env.replay(traced_in.guards)
        (graph, rest, results), strides = env.replay((made.traced[:3], strides))
        for instruction in graph.instructions:
            if needs_float64(instruction, self.dialect):
                raise ValueError(_refusal(instruction, made, self.dialect))
        planned = plan(graph, lambda _: self.dialect, _fit_to_hints)
        for step in planned.steps:
            if isinstance(step.work, Instruction):
                raise _NoKernel(_refusal(step.work, made, self.dialect))
            if math.prod(map(hint, step.group.domain)) > MAX_LANES:
                raise _NoKernel("export: the example is too large")
        return Specialisation(
            env,
            checker(env.guards),
            graph,
            planned if any(True for _ in symbols_in(graph)) else in_strips(planned),
            rest,
            {array.slot: array.layout for array in results.arrays},
            made.labels,
            variables_in(traced_in.specialised),
            dict(zip(odd, strides, strict=True)),
            free,
        )

    def _neighbours(self, made: Specialisation) -> Iterator[Point]:
        """Points that may lie beyond a guard. Most differ in one variable."""
        traced_at = made.env.point
        values: dict[int, set[float]] = {}
        together: dict[tuple[int, ...], None] = {}
        for step in steps_to(made.env.guards):
            if step.operation in _TURNING:
                free = [at for at in variables_in(step) if at not in made.specialised]
                together[tuple(at for at in free if at < self.variables.sizes)] = None
                for at in free:
                    values.setdefault(at, set()).update(_turning(step, traced_at[at]))
        for at in sorted(values):
            lowest = 0 if at < self.variables.sizes else -MAX_TRIED
            # A large value has the fewest coincidences, and so its plan serves the most calls.
            for value in sorted(values[at], reverse=True):
                if isinstance(value, float) or lowest <= value <= MAX_TRIED:
                    yield self.variables.moved(traced_at, at, value)
        # A product of sizes may be small only if all of them are.
        for sizes in together:
            for smalls in itertools.count(2), itertools.repeat(2):
                point = traced_at
                for at, small in zip(sizes, smalls, strict=False):
                    point = self.variables.moved(point, at, small)
                yield point


class _NoKernel(ValueError):
    """A step of the plan is no kernel."""


def _refused(env: ExportEnv, error: Exception) -> Callable[[Point], bool]:
    """A test for the points at which a trace would raise the same error."""
    if isinstance(error, _NoKernel):  # which the trace's guards do not decide
        return lambda _: False
    # The error's message may have specialised the sizes that it shows.
    shown = {symbol.number for symbol in env.specialised}
    return checker([guard for guard in env.guards if guard.number not in shown])


def _fit_to_hints(body: Kernel, views: Sequence[View], group: Group) -> Launch:
    """A launch that adds no guard. Each launch variant is fitted anew, under guards of its own."""
    hints = {symbol.number: symbol.value for symbol in symbols_in((views, group))}
    return launch_of(body, *substituted((views, group), hints))


def _turning(step: Symbol, value: float) -> Iterator[float]:
    """Values of a variable at which the step may turn, if it follows that one simply."""
    a, b = map(hint, step.operands)
    assert isinstance(a, int | float) and isinstance(b, int | float)
    near = [0, 1, 2, value + b - a, value + a - b, b, a]
    near += (value * p / q for p, q in ((a, b), (b, a)) if q)
    if step.operation is operator.mod:
        near += value * b, value - value % b
    for candidate in filter(math.isfinite, near):
        yield from (type(value)(candidate) + offset for offset in (-1, 0, 1))


def _kinds(made: Specialisation) -> list[tuple[object, ...]]:
    """What the header says of the results, on which all specialisations must agree."""
    results = zip(made.labels, made.results.values(), strict=True)
    return [(label, len(layout.shape), layout.dtype) for label, layout in results]


def _refusal(instruction: Instruction, made: ExportTrace, dialect: Dialect) -> str:
    op = instruction.op
    places = (place for (other, _), place in made.places.items() if other is op)
    place = made.places.get((op, instruction.results[0].slot), next(places, ""))
    if op.external:
        reason = "is a call into the arrays' own library"
    elif needs_float64(instruction, dialect):
        reason = f"needs float64 arithmetic, which {dialect.language} kernels lack"
    elif 0 in instruction.domain:
        reason = "runs through NumPy on an empty axis"
    else:
        dtypes = sorted({access.layout.dtype.name for access in instruction.reads()})
        reason = f"has no {dialect.language} kernel for {' and '.join(dtypes) or instruction.lane}, and runs through NumPy"
    return f"export: {op.title} {reason}, so a package cannot hold it{f' ({place})' * bool(place)}"


def _is_strided(layout: Layout) -> bool:
    if layout.dtype.category == "block" or layout.is_contiguous:
        return False
    return not any(stride % layout.dtype.block_bytes for stride in layout.strides)


def _nesting(layout: Layout) -> list[tuple[int, int | None]]:
    """The axes that a layout moves along, innermost first, each with the one that it continues."""
    shape, strides = layout.shape, [*map(abs, layout.strides)]
    axes = [axis for axis, size in enumerate(shape) if size > 1 and strides[axis]]
    axes.sort(key=strides.__getitem__)
    nesting: list[tuple[int, int | None]] = [(axis, None) for axis in axes[:1]]
    for inner, axis in itertools.pairwise(axes):
        continues = strides[axis] == strides[inner] * shape[inner]
        nesting.append((axis, inner if continues else None))
    return nesting


def _laid_out_as(example: Layout, dense: Layout, given: dict[int, int]) -> Layout:
    """A layout of `dense`'s shape, whose axes nest as the example's do."""
    strides = [given.get(axis, stride) for axis, stride in enumerate(example.strides)]
    for axis, inner in _nesting(example):
        if inner is not None:
            is_turned = (example.strides[axis] < 0) != (example.strides[inner] < 0)
            sign = -1 if is_turned else 1
            strides[axis] = strides[inner] * dense.shape[inner] * sign
    return dense._replace(strides=tuple(strides))
