"""Where `lanefuse check` can run an op, and its table of where that was done."""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lanefuse.runtime import backends
from lanefuse.runtime.backends.devices import backend_for, resolve
from lanefuse.runtime.backends.interface import DeviceError

from .emulators.backends import EMULATORS, open_emulator

HARDWARE, EMULATED, NOT_RUN, FAILED = "on hardware", "emulated", "not run", "FAILED"


class Target(NamedTuple):
    """A row of the table. One with no device has a reason instead."""

    name: str
    device: str
    reason: str = ""

    @property
    def state(self) -> str:
        """The state of a run that passes."""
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
            found.append(Target(family, "", "--device leaves it out"))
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
        return [Target(family, "", str(error))]


class Outcome(NamedTuple):
    """What came of one run. A cell of the table gathers those of all attrs and snippets."""

    row: str
    column: str
    state: str
    reason: str = ""  # why it was not run


def table(title: str, outcomes: Sequence[Outcome]) -> Iterator[str]:
    """The lines of one spec's table, of backends by dtypes."""
    cells = defaultdict(list)
    for outcome in outcomes:
        cells[outcome.row, outcome.column].append(outcome)
    rows, columns = (dict.fromkeys(key[at] for key in cells) for at in range(2))
    notes: dict[str, str] = {}
    for outcome in itertools.chain(*cells.values()):
        if outcome.reason:
            notes.setdefault(outcome.reason, f"[{len(notes) + 1}]")

    def text(cell: list[Outcome]) -> str:
        states = sorted({outcome.state for outcome in cell}, key=NOT_RUN.__eq__)
        marks = dict.fromkeys(notes[x.reason] for x in cell if x.reason)
        return " ".join(
            [FAILED if FAILED in states else ", partly ".join(states), *marks]
        )

    body = [[row, *(text(cells[row, column]) for column in columns)] for row in rows]
    yield from aligned([[title, *columns], *body])
    yield from (f"{mark} {reason}" for reason, mark in notes.items())


def aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ("   ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
