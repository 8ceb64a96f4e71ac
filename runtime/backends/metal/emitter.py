"""Renders a launch's kernel as MSL."""

from ...core.dtypes import ELEMENT_TYPES, float64
from ...planner.dialect import Dialect
from ..simt.backend import SimtEmitter
from ..simt.code import WORD_BYTES
from ..simt.contractions.tiles import MAX_DEPTH
from ..simt.record import PLANNED_WORDS
from ..simt.tiling import Machine
from .msl import RECORD_SLOT, Msl

GROUP = 256
SIMD_WIDTH = 32


class MslEmitter(SimtEmitter):
    dialect = Dialect(
        "msl",
        dtypes=frozenset(ELEMENT_TYPES) - {float64},
        max_operands=RECORD_SLOT - 1,
        max_words=PLANNED_WORDS,
        combining_bytes=frozenset({WORD_BYTES}),
        max_depth=MAX_DEPTH,
    )

    def __init__(self, can_shuffle: bool = True) -> None:
        """Shuffles need SIMD groups of a multiple of SIMD_WIDTH threads."""
        warp = SIMD_WIDTH * can_shuffle
        self.machine = Machine(GROUP, warp, GROUP, depth=16, unrolls=False)

    def new_code(self) -> Msl:
        return Msl(self.dialect)
