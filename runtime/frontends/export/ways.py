"""A step's *ways*: the launches that the planner and a backend give for different sizes.

The fast ones are what Python would launch at some probing sizes, with the guards of that
choice. After them come general ones, of which one suits any sizes.
"""

import itertools
import random
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple, cast

from ...backends.packaging.contract import Flavour, Packed, Surroundings
from ...core.dtypes import DType
from ...core.layout import Layout, Shape, padded
from ...core.symbols import (
    ShapeEnv,
    Symbol,
    hint,
    is_symbol,
    steps_to,
    substituted,
    sym_lt,
    sym_min,
    symbols_in,
)
from ...ir.graph import Access, View
from ...ir.kernel import Action, Kernel, Launch, Node, Store
from ...planner import geometry
from ...planner.plan import Step
from .guards import Blind, Waiving, guards_of, replayed, variables_in
from .listing import Listing, Speller
from .sizes import Point

PROBES = 1024, 256, 32, 8, 4, 3, 2, 1, 1 << 16
MAX_PROBES, MAX_WAYS = 250, 16
PARAMETERS = "call, variables, given"
# Stand-ins for the threads and the cache, which decide nothing until the package runs.
_CORES = 2, 1 << 20


class Task(NamedTuple):
    """What a launch is fitted to."""

    body: Kernel
    views: tuple[View, ...]
    domain: Shape
    axis: int | None

    @classmethod
    def of(cls, step: Step) -> "Task":
        assert isinstance(step.work, Launch)
        slots = [getattr(each, "slot", None) for each in step.views]
        views = (
            it._replace(slot=slots.index(it.slot)) if isinstance(it, Access) else it
            for it in step.views
        )
        return cls(step.work.kernel, tuple(views), step.group.domain, step.group.axis)

    def key(self) -> Hashable:
        """The same for the same work in one case, and it asks nothing of a symbol."""
        steps = steps_to(self[1:])
        table = {each.number: f"s{each.number}" for each in steps}
        return self.body, substituted(self[1:], table)  # type: ignore[arg-type]


def copy_task(dtype: DType, rank: int, is_by_rows: bool) -> tuple[Task, Point]:
    """Its variables are those that `checks.copy` gives."""
    point = tuple(range(101, 101 + 3 * rank))
    symbols = cast(list[int], [*ShapeEnv(point).symbols])
    if is_by_rows:
        symbols[1:3] = [dtype.block_bytes] * 2
    shape, *strides = (tuple(symbols[at::3][::-1]) for at in range(3))
    views = (
        Access(at, 0, Layout(shape, it, dtype, "")) for at, it in enumerate(strides)
    )
    body = Kernel((), (), (Node(Action.LOAD, dtype, (), 0),), (Store(1, 0),), False)
    return Task(body, tuple(views), shape, None), point


def probes(task: Task, seeds: Sequence[Point]) -> Iterator[Point]:
    """The seeds, and the last with other values for the variables of the task's sizes."""
    yield from seeds
    point, varying = seeds[-1], variables_in(task.domain)
    # Sizes that follow from one another can only change together.
    for scale in (1 / 4096, 1 / 64, 1 / 8, 8, 64, 4096) if varying[1:] else ():
        yield tuple(
            int(it * scale) if at in varying else it for at, it in enumerate(seeds[0])
        )
    choices: Iterable[Sequence[int]] = itertools.product(PROBES, repeat=len(varying))
    if len(PROBES) ** len(varying) > MAX_PROBES:
        chance = random.Random(0)
        choices = (chance.choices(PROBES, k=len(varying)) for _ in range(MAX_PROBES))
    for values in choices:
        changed = dict(zip(varying, values, strict=True))
        yield tuple(changed.get(*each) for each in enumerate(point))


class StepWriter:
    """A step's function launches it; or, if it is given nothing, gives the spare bytes it needs."""

    def __init__(self, listing: Listing, flavours: Sequence[Flavour]) -> None:
        self._listing, self._flavours = listing, flavours

    def write(
        self, task: Task, point: Point, points: Sequence[Point]
    ) -> tuple[str, bool]:
        """Its name, and whether it may need any. No size is 0 at the first point."""
        speller = _speller(point)
        lines = [*speller.computing(sizes := _outer_sizes(task))]
        lines += (f"if not {speller.term(each)}: return 0" for each in sizes)
        alike: dict[Hashable, list[int]] = {}
        for number, flavour in enumerate(self._flavours):
            alike.setdefault(flavour.likeness(task.body), []).append(number)
        needs_spare = False
        for numbers in alike.values():
            lines.append(
                f"if {' or '.join(f'call.flavour == {it}' for it in numbers)}:"
            )
            names: dict[str, None] = {}
            for env, packed in _ways(task, self._flavours[numbers[0]], point, points):
                names[self._write_way(point, env, packed)] = None
                needs_spare |= is_symbol(packed.spare_bytes) or bool(packed.spare_bytes)
            for name in names:
                lines += (
                    f"    done = {name}({PARAMETERS})",
                    "    if done != MISSED: return done",
                )
        lines.append("return 0")
        return self._listing.shared("step", PARAMETERS, lines), needs_spare

    def _write_way(self, point: Point, env: ShapeEnv, packed: Packed) -> str:
        speller, (kernel, words, spare_bytes) = _speller(point), packed
        lines = [
            *speller.computing([guards_of(env), spare_bytes]),
            f"if not given: return {speller.term(spare_bytes)}",
            *speller.computing(words),
            f"packed = words({len(words)})",
            *(f"packed[{at}] = {speller.term(each)}" for at, each in enumerate(words)),
            f"return run(call, {kernel}, packed)",
        ]
        return self._listing.shared("way", PARAMETERS, lines)


def _speller(point: Point) -> Speller:
    return Speller(
        [
            *(f"variables[{at}]" for at in range(len(point))),
            "call.threads",
            "call.cache_bytes",
        ]
    )


def _outer_sizes(task: Task) -> list[Symbol]:
    """Those with which at 0 there is nothing to do. An empty row may still have a result."""
    sizes = [*padded(task.domain, -(task.axis or 0), 1)]
    if task.axis:
        del sizes[task.axis]
    return [*symbols_in(sizes)]


def _ways(
    task: Task, flavour: Flavour, point: Point, points: Sequence[Point]
) -> Iterator[tuple[ShapeEnv, Packed]]:
    found: list[ShapeEnv] = []
    for each in points:
        if len(found) < MAX_WAYS and all(
            it.evaluate([*each, *_CORES]) is None for it in found
        ):
            fitted = _Fitting(task, Waiving([*each, *_CORES], unifies=True))
            if all(map(hint, fitted.task.domain)):
                found.append(fitted.env)
                yield fitted.env, fitted.fast(flavour)
                if not guards_of(fitted.env):
                    return
    for is_abreast, is_long in itertools.product((False, True), repeat=2):
        fitted = _Fitting(task, Blind([*point, *_CORES]))
        if packed := fitted.general(flavour, is_abreast, is_long):
            yield fitted.env, packed


class _Fitting:
    def __init__(self, task: Task, env: Waiving) -> None:
        table = replayed(task[1:], env)
        self.env, self.task = env, Task(task.body, *substituted(task[1:], table))

    def fast(self, flavour: Flavour) -> Packed:
        task = self.task
        is_abreast = hint(abreast := geometry.rows_abreast(task.domain, task.axis))
        self._require(abreast, is_abreast)
        launch = geometry.fit(*task, bool(is_abreast))
        if task.axis:
            self._require(sym_min(launch.columns.size, 1), 1)
        return flavour.pack(launch, self._surroundings(launch), None)

    def general(
        self, flavour: Flavour, is_abreast: bool, is_long: bool
    ) -> Packed | None:
        """None if no sizes need it."""
        task = self.task
        if not self._require(geometry.rows_abreast(task.domain, task.axis), is_abreast):
            return None
        launch = geometry.fit(*task, is_abreast)
        long = (
            sym_lt(flavour.chunk(launch.kernel), launch.columns.size)
            if task.axis
            else 0
        )
        return (
            flavour.pack(launch, self._surroundings(launch), is_long)
            if self._require(long, is_long)
            else None
        )

    def _require(self, number: int | Symbol, value: int) -> bool:
        """Even if it has another value just now. False if it can have no other."""
        if not isinstance(number, Symbol):
            return number == value
        self.env.assume(number, int(value))
        return True

    def _surroundings(self, launch: Launch) -> Surroundings:
        threads, cache_bytes = cast(list[int], self.env.variables[-2:])
        count = len(launch.offsets) + len(launch.kernel.scalars)
        return Surroundings(
            threads, cache_bytes, [f"given[{at}]" for at in range(count)], "call.spare"
        )
