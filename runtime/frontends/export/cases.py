"""An exported function's *cases*: plans in symbols, each with the guards under which it holds.

They are found by trying values on either side of each guard, until no new value is left.
"""

import math
import operator
from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple, cast

from ...core.layout import Layout
from ...core.symbols import (
    ShapeEnv,
    Symbol,
    steps_to,
    substituted,
    sym_max,
    sym_min,
    symbols_in,
)
from ...execution.program import Values
from ...ir.graph import Graph, Instruction
from ...planner.dialect import Dialect
from ...planner.plan import Plan, needs_float64, plan
from ...planner.strips import in_strips
from .guards import Planning, Waiving, guards_of, variables_in
from .sizes import Point, Variables
from .traces import Exported, PortAxis, Seen, Trial, dense_ports, layouts_in, trace

MAX_CASES, MAX_TRACES = 96, 400
# No launch covers more lanes, so that none of its arithmetic overflows.
MAX_LANES = 1 << 46
# Sizes and integers are tried up to this.
MAX_TRIED = 1 << 40
_COMPARING = operator.eq, operator.lt, operator.le, sym_min, sym_max


class Case(NamedTuple):
    env: ShapeEnv
    point: Point
    ports: list[Seen]
    graph: Graph
    plan: Plan
    # For the slots after the arguments': numbers, captured memory, or None.
    rest: Values
    results: dict[int, Layout]  # by slot
    labels: list[str]
    # The variables that it holds for just one value of.
    specialised: list[int]
    asked_by_user: list[int]

    def holds(self, point: Point) -> bool:
        return self.env.evaluate(point) is not None


class Explorer:
    def __init__(
        self,
        exported: Exported,
        ports: Sequence[Seen],
        variables: Variables,
        dialect: Dialect,
    ) -> None:
        self._exported, self._ports = exported, ports
        self._variables, self._dialect = variables, dialect

    def dense_cases(self) -> list[Case]:
        """For arguments in C order. The first holds for the example."""
        example, generic = self._variables.example, self._variables.generic
        cases: list[Case] = []
        refusals: list[ShapeEnv] = []
        points, tried = deque([generic, example]), set[Point]()
        while (
            points
            and len(cases) < MAX_CASES
            and len(cases) + len(refusals) < MAX_TRACES
        ):
            point = points.popleft()
            known = [each.env for each in cases] + refusals * (point != example)
            if point in tried or any(it.evaluate(point) is not None for it in known):
                continue
            tried.add(point)
            env = Waiving(point)
            try:
                case = self._case(point, env, self._dense(env))
            except Exception:
                if point == example:
                    raise
                env.insist(env.unequal)
                refusals.append(env)
                continue
            cases.append(case)
            points += (it for it in self._neighbours(case) if not case.holds(it))
        first = next(each for each in cases if each.holds(example))
        others = (it for it in cases if it is not first and _kinds(it) == _kinds(first))
        return [first, *others]

    def strided_case(self) -> tuple[Case | None, list[int], list[PortAxis]]:
        """For the example's layouts; the ports that are not dense; and their free axes.

        The stride of a free axis follows from nothing else, and so is a further variable.
        """
        odd = {at: it for at, it in layouts_in(self._ports).items() if _is_strided(it)}
        if not odd:
            return None, [], []
        free = [(at, axis) for at in odd for axis in self._free_axes(odd[at])]
        point = *self._variables.example, *(odd[at].strides[it] for at, it in free)
        env = Waiving(point)
        ports = self._dense(env)
        further = cast(
            list[int], env.symbols[len(self._variables.example) : len(point)]
        )
        strides, dense = dict(zip(free, further, strict=True)), layouts_in(ports)
        for at in odd:
            given = {axis: it for (port, axis), it in strides.items() if port == at}
            ports[at] = _laid_out_as(odd[at], dense[at], given)
        return self._case(point, env, ports, is_strict=True), [*odd], free

    def _dense(self, env: ShapeEnv) -> list[Seen]:
        return dense_ports(self._ports, self._variables.of_axes, env.symbols)

    def _free_axes(self, example: Layout) -> list[int]:
        return [
            axis
            for axis, inner in _nesting(example)[1:]
            if inner is None and self._exported.is_dynamic
        ]

    def _case(
        self,
        point: Point,
        traced_in: Waiving,
        ports: list[Seen],
        is_strict: bool = False,
    ) -> Case:
        trial = trace(self._exported, ports, traced_in)
        traced_in.insist(
            traced_in.unequal if is_strict else traced_in.of_reshapes * trial.has_writes
        )
        env, table = traced_in.repeated(point, Planning)
        graph, rest, results = substituted(trial.traced[:3], table)
        for each in graph.instructions:
            if needs_float64(each, self._dialect):
                raise ValueError(_refusal(each, trial, self._dialect))
        made = plan(graph, lambda _: self._dialect)
        for step in made.steps:
            if isinstance(step.work, Instruction):
                raise ValueError(_refusal(step.work, trial, self._dialect))
            if math.prod(step.group.domain) > MAX_LANES:
                raise ValueError("export: the example is too large")
        return Case(
            env,
            point,
            substituted(ports, table),
            graph,
            made if any(True for _ in symbols_in(graph)) else in_strips(made),
            rest,
            {each.slot: each.layout for each in results.arrays},
            trial.labels,
            variables_in(traced_in.specialisations),
            variables_in(traced_in.asked_by_user),
        )

    def _neighbours(self, case: Case) -> Iterator[Point]:
        """Points that differ in one variable, and may lie beyond a guard."""
        values: dict[int, set[float]] = {}
        for step in steps_to(guards_of(case.env)):
            if step.operation in (*_COMPARING, operator.mod):
                for at in {*variables_in(step)}.difference(case.specialised):
                    values.setdefault(at, set()).update(_turning(step, case.point[at]))
        for at in sorted(values):
            lowest = 0 if at < self._variables.sizes else -MAX_TRIED
            for value in sorted(values[at], key=lambda it: (it <= 0, abs(it), it)):
                if isinstance(value, float) or lowest <= value <= MAX_TRIED:
                    yield *case.point[:at], value, *case.point[at + 1 :]


def _turning(step: Symbol, value: float) -> Iterator[float]:
    """Values of a variable at which the step may turn, if it follows that one simply."""
    a, b = (each.value if type(each) is Symbol else each for each in step.operands)
    assert isinstance(a, int | float) and isinstance(b, int | float)
    near = [0, 1, 2, value + b - a, value + a - b, b, a]
    near += (value * p / q for p, q in ((a, b), (b, a)) if q)
    if step.operation is operator.mod:
        near += value * b, value - value % b
    for each in filter(math.isfinite, near):
        yield from (type(value)(each) + it for it in (-1, 0, 1))


def _kinds(case: Case) -> list[tuple[object, ...]]:
    return [
        (label, len(it.shape), it.dtype)
        for label, it in zip(case.labels, case.results.values(), strict=True)
    ]


def _refusal(instruction: Instruction, trial: Trial, dialect: Dialect) -> str:
    op = instruction.op
    places = [place for (other, _), place in trial.places.items() if other is op]
    place = trial.places.get(
        (op, instruction.results[0].slot), places[0] if places else ""
    )
    if op.external:
        reason = "is a call into the arrays' own library"
    elif needs_float64(instruction, dialect):
        reason = f"needs float64 arithmetic, which {dialect.language} kernels lack"
    elif 0 in instruction.domain:
        reason = "runs through NumPy on an empty axis"
    else:
        dtypes = sorted({each.layout.dtype.name for each in instruction.reads()})
        reason = f"has no {dialect.language} kernel for {' and '.join(dtypes) or instruction.lane}, and runs through NumPy"
    return f"export: {op.title} {reason}, so a package cannot hold it{f' ({place})' * bool(place)}"


def _is_strided(port: Layout) -> bool:
    if port.dtype.category == "block":
        return False
    return not (
        port.is_contiguous or any(it % port.dtype.block_bytes for it in port.strides)
    )


def _nesting(layout: Layout) -> list[tuple[int, int | None]]:
    """The axes that it moves along, innermost first, each with the one that it continues."""
    shape, strides = layout.shape, [*map(abs, layout.strides)]
    axes = sorted(
        (at for at, size in enumerate(shape) if size > 1 and strides[at]),
        key=strides.__getitem__,
    )
    return [
        (
            axis,
            (
                inner
                if inner is not None and strides[axis] == strides[inner] * shape[inner]
                else None
            ),
        )
        for axis, inner in zip(axes, [None, *axes], strict=False)
    ]


def _laid_out_as(example: Layout, dense: Layout, given: dict[int, int]) -> Layout:
    strides = [given.get(*each) for each in enumerate(example.strides)]
    for axis, inner in _nesting(example):
        if inner is not None:
            is_turned = (example.strides[axis] < 0) != (example.strides[inner] < 0)
            strides[axis] = (
                strides[inner] * dense.shape[inner] * (-1 if is_turned else 1)
            )
    return dense._replace(strides=tuple(strides))
