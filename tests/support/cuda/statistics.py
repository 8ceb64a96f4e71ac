"""Figures that foretell a kernel's speed on NVIDIA's sm_90, and need no GPU."""

from typing import NamedTuple
from unittest import mock

import lanefuse as lf
from lanefuse.runtime.backends.cuda.emitter import PtxEmitter
from lanefuse.runtime.backends.cuda.occupancy import assembled
from lanefuse.runtime.backends.simt.frame import Frame
from lanefuse.runtime.backends.simt.tiling import tile
from lanefuse.runtime.core.dtypes import bool_

from ..sources import plan_of
from . import machine_code, sectors
from .assembler import assemble


class Statistics(NamedTuple):
    instructions_an_element: float
    registers: int
    stack_bytes: int
    occupancy: float
    before_first_load: int


def _always(frame, *_):
    return frame.code.constant(bool_, 1)


def of_kernel(function, *arguments):
    """Instructions are all of those in the code for contiguous, aligned operands, whether or not they run."""
    emitter = PtxEmitter(90)
    (step,) = plan_of(lf.fuse(function), *arguments, dialect=emitter.dialect).steps
    launch, tiling = step.work, tile(step.work, emitter.machine)
    source, usage = assembled(emitter.source(launch), lambda it: (it, *assemble([it])))
    with mock.patch.multiple(Frame, is_regular=_always, _flag=_always):
        regular = machine_code.instructions(emitter.source(launch))
    elements = launch.rows * launch.columns.size / (tiling.groups * tiling.threads)
    return Statistics(
        machine_code.count(regular) / elements,
        *usage,
        machine_code.occupancy(usage.registers, tiling.threads),
        machine_code.before(machine_code.instructions(source), r"LDG.*\.128"),
    )


def waste(function, *arguments):
    """The sectors that a call on the emulator touches, over those of its launches' operands.

    First as warps ask for them, and then counting each once in a group.
    """
    lf.sync()
    with sectors.counting() as count:
        (fused := lf.fuse(function))(*arguments)
        lf.sync()
    launches = (each.work for each in plan_of(fused, *arguments).steps)
    fewest = sum(sum(it.operand_bytes()) for it in launches) / sectors.SECTOR_BYTES
    return count.by_warps / fewest, count.by_groups / fewest
