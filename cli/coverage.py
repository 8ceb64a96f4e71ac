"""Where `lanefuse check` can run an op, and its table of where that was done."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from lanefuse.runtime import backends
from lanefuse.runtime.backends.devices import backend_for, resolve
from lanefuse.runtime.backends.interface import DeviceError

from .emulators.backends import EMULATORS, open_emulator

HARDWARE, EMULATED, NOT_RUN, FAILED = "on hardware", "emulated", "not run", "FAILED"


class Target(NamedTuple):
    """A row of the table. One with no device has a reason instead."""

    name: str
    device: str | None
    reason: str = ""

    @property
    def state(self) -> str:
        if self.device is None:
            return NOT_RUN
        return EMULATED if backend_for(self.device).is_software else HARDWARE

    @property
    def is_slow(self) -> bool:
        """Whether it is one of our own emulators."""
        return self.name != self.device


def targets(wanted: Sequence[str]) -> list[Target]:
    """Each family's devices, or else its emulator. If some are wanted, no others are opened."""
    for name in wanted:
        if name not in EMULATORS:
            resolve(name)  # which says what is wrong with it
    found = []
    for family in backends.FAMILIES:
        own = [name for name in wanted if name.partition(":")[0] == family]
        if wanted and not own:
            found.append(Target(family, None, "--device leaves it out"))
        else:
            found += _of_family(family, own)
    return found


def _of_family(family: str, wanted: Sequence[str]) -> list[Target]:
    try:
        try:
            names = [*map(resolve, wanted)] or backends.load(family).device_names()
            return [Target(name, name) for name in dict.fromkeys(names)]
        except DeviceError:
            if family not in EMULATORS:
                raise
            return [Target(family, open_emulator(family))]
    except DeviceError as error:
        return [Target(family, None, str(error))]


@dataclass
class _Cell:
    states: set[str] = field(default_factory=set)
    reasons: dict[str, None] = field(default_factory=dict)

    @property
    def state(self) -> str:
        if FAILED in self.states:
            return FAILED
        return ", partly ".join(sorted(self.states, key=NOT_RUN.__eq__))


class Table:
    """For one spec, backends by dtypes. A cell gathers all its attrs and snippets."""

    def __init__(self, title: str) -> None:
        self._title = title
        self._cells: dict[tuple[str, str], _Cell] = {}

    def add(self, row: str, column: str, state: str, reason: str = "") -> None:
        cell = self._cells.setdefault((row, column), _Cell())
        cell.states.add(state)
        if reason:
            cell.reasons[reason] = None

    def lines(self) -> Iterator[str]:
        rows, columns = ([*{key[at]: 0 for key in self._cells}] for at in range(2))
        reasons = [*{text: 0 for cell in self._cells.values() for text in cell.reasons}]

        def text(row: str, column: str) -> str:
            cell = self._cells.get((row, column), _Cell())
            marks = (f" [{reasons.index(reason) + 1}]" for reason in cell.reasons)
            return cell.state + "".join(marks)

        body = [[row, *(text(row, column) for column in columns)] for row in rows]
        yield from aligned([[self._title, *columns], *body])
        yield from (f"[{at}] {reason}" for at, reason in enumerate(reasons, 1))


def aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ("   ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
