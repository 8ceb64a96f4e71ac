"""Shape environments that keep only the guards that a package's results depend on.

In Python, a call that fails a guard is traced again. A package cannot do that, so each guard
costs it a case. But the code that handles layouts and plans asks whether two numbers are equal
only to take a short cut, such as dropping an axis of size 1. The long way round is right for
any numbers, so there a "no" is *waived*.
"""

import operator
import sys
from collections.abc import Callable, Iterator, Sequence
from types import CodeType, FrameType

from ...core import overlap, symbols, views
from ...core.layout import broadcast_shapes
from ...core.symbols import ShapeEnv, Symbol, refuse, require, steps_to

_OURS = "lanefuse."
_SHORT_CUTS = tuple(
    f"{_OURS}runtime.{each}"
    for each in (
        *("core.layout", "core.overlap", "core.views", "ir", "planner", "backends"),
        *("arrays.tensor", "tracing.recorder", "tracing.results", "frontends.export"),
    )
)
_GEOMETRY = f"{_OURS}runtime.planner.geometry"


class Waiving(ShapeEnv):
    """It also notes what was asked, and by whom."""

    def __init__(self, values: Sequence[float], unifies: bool = False) -> None:
        super().__init__(values, unifies)
        self.unequal: list[Symbol] = []
        self.specialisations: list[Symbol] = []
        self.broadcast: list[Symbol] = []
        self.asked_by_user: list[Symbol] = []
        # Those that decided whether a reshape is a view, which shows only if it is written.
        self.of_reshapes: list[Symbol] = []

    def test(self, operation: Callable[..., object], *operands: object) -> bool:
        condition, callers = self.add(operation, *operands), [*_callers()]
        asker = next(it for it in callers if _module(it) != symbols.__name__)
        holds, module = bool(condition.value), _module(asker)
        codes: set[CodeType] = {each.f_code for each in callers}
        if callers[0].f_code is symbols.specialised.__code__:
            self.specialisations.append(condition)
        elif self.ignores(module):
            return holds and operation is not operator.eq
        if asker.f_code is broadcast_shapes.__code__ and holds:
            self.broadcast.append(condition)
        if not module.startswith(_OURS):
            self.asked_by_user.append(condition)
        if operation is operator.eq and not holds:
            self.unequal.append(condition)
            if views.reshape.__code__ in codes:
                self.of_reshapes.append(condition)
            if module.startswith(_SHORT_CUTS):
                return False
        # A view that does not overlap itself at sizes above 1 does so at none.
        if operation is operator.eq or overlap.overlaps_itself.__code__ not in codes:
            self.add(require if holds else refuse, condition)
        return holds

    def ignores(self, module: str) -> bool:
        """Whether any answer will do for that module, so long as nothing is called equal."""
        return False

    def insist(self, conditions: Sequence[Symbol]) -> None:
        """On these being false after all."""
        for each in conditions:
            self.add(refuse, each)

    def assume(self, number: Symbol, value: int) -> None:
        """A guard that need not hold for this shape environment's own values."""
        condition = self.add(operator.eq, number, value)
        self.symbols.append(Symbol(self, len(self.symbols), 0, require, (condition,)))


class Planning(Waiving):
    """Each launch's geometry is worked out again, under guards of its own."""

    def ignores(self, module: str) -> bool:
        return module == _GEOMETRY


class Blind(Waiving):
    """For a launch that must suit all sizes."""

    def ignores(self, module: str) -> bool:
        return module.startswith(_SHORT_CUTS)


def guards_of(env: ShapeEnv) -> list[Symbol]:
    return [each for each in env.symbols if each.operation in (require, refuse)]


def is_held_at_one(size: int | Symbol) -> bool:
    """Whether it is a symbol that a guard allows no other value."""
    if not isinstance(size, Symbol) or size.value != 1:
        return False
    required = (it for it in guards_of(size.env) if it.operation is require)
    return any(
        condition.operation is operator.eq
        and condition.operands[0] is size
        and type(condition.operands[1]) is int
        for (condition,) in (guard.operands for guard in required)
        if isinstance(condition, Symbol)
    )


def variables_in(value: object) -> list[int]:
    return [each.number for each in steps_to(value) if not each.operation]


def replayed(value: object, env: ShapeEnv) -> list[object]:
    """A table with a twin in that shape environment for each symbol that the value needs."""
    steps = steps_to(value)
    table: list[object] = [None] * (steps[-1].number + 1 if steps else 0)
    for each in steps:
        if each.operation:
            table[each.number] = env.add(
                each.operation, *symbols.substituted(each.operands, table)
            )
        else:
            table[each.number] = env.symbols[each.number]
    return table


def _callers() -> Iterator[FrameType]:
    """Of `test`, as far back as any of them matters."""
    frame: FrameType | None = sys._getframe(2)
    for _ in range(8):
        if frame:
            yield frame
            frame = frame.f_back


def _module(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__", ""))
