"""A step's *launch variants*: the kernels and records that a backend gives for different sizes.

A step tries its variants in order, and runs the first whose guards hold. The fast ones come
first. Each is what Python would launch at some *probe*, such as the example's sizes, with the
guards of that choice. The general ones come last: they differ only in their order of summation,
and between them take every call. A fast variant that is no faster than those is left out.
"""

import itertools
import operator
import random
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple, cast

from ...backends.packaging.contract import IsaLevel, LaunchContext, Packed
from ...core.dtypes import DType
from ...core.layout import Layout, Shape, padded
from ...core.symbols import (
    Symbol,
    hint,
    is_symbol,
    substituted,
    sym_lt,
    sym_min,
    symbols_in,
)
from ...ir.graph import Access, View
from ...ir.kernel import Action, Kernel, Launch, Node, Store
from ...planner import geometry, tiles
from ...planner.plan import Step
from .listing import Listing, Renderer
from .polynomials import Operation
from .shape_envs import ExportEnv, Point, checker
from .variables import Variables

# Sizes on each side of the backends' thresholds.
SIZES = 1024, 256, 32, 8, 4, 3, 2, 1, 1 << 16
MAX_PROBES, MAX_VARIANTS = 250, 16
PARAMETERS = "call, variables, given"
# Stand-ins for the threads and the cache, which decide nothing until the package runs.
_CORES = 2, 1 << 20


class Workload(NamedTuple):
    """What a launch is fitted to. It has variables of its own, so that equal steps share one."""

    body: Kernel
    views: tuple[View, ...]
    domain: Shape
    depth: Shape
    axis: int | None
    env: ExportEnv

    @classmethod
    def of(cls, step: Step, outer: ExportEnv) -> tuple["Workload", list[Symbol]]:
        """The step's workload, and what each of its variables is in the step's own symbols."""
        assert isinstance(step.work, Launch)
        slots = [getattr(view, "slot", None) for view in step.views]

        def plain(view: View) -> View:
            """The view, with only what a launch needs to know of its shape and slot."""
            view = view._replace(layout=view.layout._replace(shape=()))
            if type(view) is Access:
                view = view._replace(slot=slots.index(view.slot))
            return view

        views = tuple(map(plain, step.views))
        shapes = step.group.domain, step.group.depth
        sizes = {size.number: size for size in symbols_in(shapes)}
        inputs = dict(sizes)

        def collect(symbol: Symbol) -> None:
            # A stride stays a product of sizes, which proves that axes can be merged.
            if symbol.operation is operator.mul and symbol.number not in sizes:
                for factor in symbols_in(symbol.operands):
                    collect(factor)
            else:
                inputs.setdefault(symbol.number, symbol)

        for stride in symbols_in([view.layout.strides for view in views]):
            collect(stride)
        offsets = symbols_in([view.offset for view in views])
        inputs |= {offset.number: offset for offset in offsets}
        # A step may be empty just where it was planned, and no launch can be fitted to that.
        values = [x.value or int(at in sizes) for at, x in inputs.items()]
        env = ExportEnv(values, range(len(sizes)))
        given: dict[int, object] = dict(zip(inputs, env.variables, strict=True))
        for at, symbol in inputs.items():
            if not is_symbol(outer.simplified(symbol)):  # a guard has fixed it
                given[at] = symbol.value
        body = step.work.kernel._replace(operands=(), across=(), tiled=None)
        own = env.replay((views, *shapes), given)
        return cls(body, *own, step.group.axis, env), [*inputs.values()]

    def at(self, point: Point, kind: type[ExportEnv]) -> "Workload":
        """This workload in a new environment, whose last variables are the threads and cache."""
        naturals = [size.number for size in symbols_in((self.domain, self.depth))]
        env = kind.for_planning([*point, *_CORES], naturals)
        return Workload(self.body, *env.replay(self[1:4]), self.axis, env)

    def key(self) -> Hashable:
        """What equal workloads have in common. It asks nothing of a symbol."""
        polynomials = [*map(self.env.polynomial, self.env.symbols)]
        return self.body, len(self.env.variables), substituted(self[1:5], polynomials)


def copy_workload(dtype: DType, rank: int, is_by_rows: bool) -> Workload:
    """A strided copy, whose variables are those that `checks.copy` gives."""
    env = ExportEnv(range(101, 101 + 3 * rank), ())
    symbols = cast(list[int], [*env.variables])
    if is_by_rows:
        symbols[1:3] = [dtype.block_bytes] * 2
    shape, *strides = (tuple(symbols[at::3][::-1]) for at in range(3))
    layouts = (Layout((), own, dtype, "") for own in strides)
    views = tuple(Access(slot, 0, layout) for slot, layout in enumerate(layouts))
    body = Kernel((), (), (Node(Action.LOAD, dtype, (), 0),), (Store(1, 0),), False)
    return Workload(body, views, shape, (), None, env)


def probes(
    variables: Variables, traced_at: Point, varying: list[int]
) -> Iterator[Point]:
    """The points that get fast variants: the example, larger sizes, and SIZES for `varying`."""
    yield variables.example + traced_at[len(variables.example) :]
    for scale in 1, 64, 4096:
        sizes, others = traced_at[: variables.sizes], traced_at[variables.sizes :]
        yield *(size * scale for size in sizes), *others
    choices: Iterable[Sequence[int]] = itertools.product(SIZES, repeat=len(varying))
    if len(SIZES) ** len(varying) > MAX_PROBES:
        chance = random.Random(0)
        choices = (chance.choices(SIZES, k=len(varying)) for _ in range(MAX_PROBES))
    for values in choices:
        changed = dict(zip(varying, values, strict=True))
        yield tuple(changed.get(at, value) for at, value in enumerate(traced_at))


class LaunchVariant(NamedTuple):
    holds: Callable[[Sequence[float]], bool]
    has_guards: bool
    packed: Packed
    lines: list[str]  # of a function that launches it, or gives MISSED

    @property
    def speed_key(self) -> tuple[int, int]:
        """The kernel and the record's length. Variants that agree on these are equally fast."""
        return self.packed.kernel, len(self.packed.words)


class StepWriter:
    """Writes a function that launches a step or, if `given` is 0, returns its spare bytes."""

    def __init__(self, listing: Listing, isa_levels: Sequence[IsaLevel]) -> None:
        self._listing, self._isa_levels = listing, isa_levels
        # By workload, the variants for each set of ISA levels that can share them.
        self._variants: dict[Hashable, dict[tuple[int, ...], _Variants]] = {}

    def write(self, workload: Workload, points: Sequence[Point]) -> tuple[str, bool]:
        """Returns the function's name, and whether it may need spare bytes."""
        sizes = map(_renderer(workload).term, _outer_sizes(workload))
        lines = [f"if not {size}: return 0" for size in sizes]
        needs_spare = False
        for numbers, variants in self._variants_of(workload).items():
            is_wanted = " or ".join(f"call.isa_level == {at}" for at in numbers)
            lines.append(f"if {is_wanted}:")
            for variant in variants.for_probes(points):
                name = self._listing.shared("variant", PARAMETERS, variant.lines)
                spare_bytes = variant.packed.spare_bytes
                needs_spare |= is_symbol(spare_bytes) or bool(spare_bytes)
                lines.append(f"    done = {name}({PARAMETERS})")
                lines.append("    if done != MISSED: return done")
        lines.append("return 0")
        return self._listing.shared("step", PARAMETERS, lines), needs_spare

    def _variants_of(self, workload: Workload) -> dict[tuple[int, ...], "_Variants"]:
        if (key := workload.key()) not in self._variants:
            alike: dict[Hashable, list[int]] = {}
            for number, isa_level in enumerate(self._isa_levels):
                sharing_key = isa_level.sharing_key(workload.body)
                alike.setdefault(sharing_key, []).append(number)
            self._variants[key] = {
                tuple(numbers): _Variants(workload, self._isa_levels[numbers[0]])
                for numbers in alike.values()
            }
        return self._variants[key]


def _renderer(workload: Workload) -> Renderer:
    variables = (f"variables[{at}]" for at in range(len(workload.env.variables)))
    return Renderer([*variables, "call.threads", "call.cache_bytes"])


def _outer_sizes(workload: Workload) -> list[Symbol]:
    """The sizes that leave nothing to do if one is 0. An empty row may still have a result."""
    sizes = [*padded(workload.domain, -(workload.axis or 0), 1)]
    if workload.axis:
        del sizes[workload.axis]
    return [*symbols_in(sizes)]


class _GeneralEnv(ExportEnv):
    """Takes no sizes for equal unless they provably are. Any order of them gives a right launch."""

    def test(self, operation: Operation, *operands: object) -> bool:
        condition = self.add(operation, *operands)
        return condition is True if operation is operator.eq else bool(hint(condition))


class _Variants:
    """The launch variants of one workload, for one ISA level."""

    def __init__(self, workload: Workload, isa_level: IsaLevel) -> None:
        self._workload, self._isa_level = workload, isa_level
        self._fast: list[LaunchVariant] = []
        self._general: list[LaunchVariant] = []

    def for_probes(self, points: Sequence[Point]) -> list[LaunchVariant]:
        """The variants that a step tries, in order."""
        chosen: dict[int, LaunchVariant] = {}
        for probe in points:
            if len(chosen) < MAX_VARIANTS and (variant := self._fast_variant(probe)):
                chosen[id(variant)] = variant
                if not variant.has_guards:
                    return [*chosen.values()]
        self._general = self._general or [*self._general_variants()]
        usual = {variant.speed_key for variant in self._general}
        faster = (fast for fast in chosen.values() if fast.speed_key not in usual)
        return [*faster, *self._general]

    def _fast_variant(self, probe: Point) -> LaunchVariant | None:
        """The fast variant for a probe, unless a size is 0 or too large there."""
        for variant in self._fast:
            if variant.holds([*probe, *_CORES]):
                return variant
        try:
            body, views, domain, depth, axis, env = self._workload.at(probe, ExportEnv)
        except ValueError:  # A stride overflows.
            return None
        if not all(map(hint, domain)):
            return None
        if depth:
            launch = tiles.fit(body, views, domain, depth, axis)
        else:
            is_outer = hint(choice := geometry.vectorises_outer_axis(domain, axis))
            env.assume(choice, is_outer)
            launch = geometry.fit(body, views, domain, axis, bool(is_outer))
            if axis:
                env.assume(sym_min(launch.columns.size, 1), 1)
        self._fast.append(self._packed(env, launch, None))
        return self._fast[-1]

    def _general_variants(self) -> Iterator[LaunchVariant]:
        """One variant for each order of summation that some sizes have."""
        workload, point = self._workload, self._workload.env.point
        if workload.depth:
            body, views, domain, depth, axis, env = workload.at(point, _GeneralEnv)
            yield self._packed(env, tiles.fit(body, views, domain, depth, axis), False)
            return
        for is_outer, is_long in itertools.product((False, True), repeat=2):
            body, views, domain, _, axis, env = workload.at(point, _GeneralEnv)
            if env.assume(geometry.vectorises_outer_axis(domain, axis), is_outer):
                launch = geometry.fit(body, views, domain, axis, is_outer)
                chunk = self._isa_level.chunk(launch.kernel)
                exceeds_chunk = sym_lt(chunk, launch.columns.size) if axis else 0
                if env.assume(exceeds_chunk, is_long):
                    yield self._packed(env, launch, is_long)

    def _packed(
        self, env: ExportEnv, launch: Launch, is_long: bool | None
    ) -> LaunchVariant:
        threads, cache_bytes = cast(list[int], env.variables[-2:])
        count = len(launch.offsets) + len(launch.kernel.scalars)
        arguments = [f"given[{at}]" for at in range(count)]
        context = LaunchContext(threads, cache_bytes, arguments, "call.spare")
        packed = self._isa_level.pack(launch, context, is_long)
        renderer, (kernel, words, spare_bytes) = _renderer(self._workload), packed
        lines = [
            *renderer.computing([env.guards, spare_bytes]),
            f"if not given: return {renderer.term(spare_bytes)}",
            *renderer.computing(words),
            f"packed = words({len(words)})",
            *(f"packed[{at}] = {renderer.term(word)}" for at, word in enumerate(words)),
            f"return run(call, {kernel}, packed)",
        ]
        return LaunchVariant(checker(env.guards), bool(env.guards), packed, lines)
