"""Renders a launch's kernel as PTX."""

from ...planner.dialect import Dialect
from ..simt.backend import SimtEmitter
from ..simt.contractions.tiles import MAX_DEPTH
from ..simt.record import PLANNED_WORDS
from ..simt.tiling import Machine
from .ptx import Ptx

# Compute capabilities. The driver compiles each for any later GPU.
TARGETS = (75, 80, 90)
OLDEST_TARGET = TARGETS[0]


class PtxEmitter(SimtEmitter):
    # A thread holds 16 columns or 32, so rows of up to 16,384 are read once.
    machine = Machine(group=256, warp=32, max_accumulators=1024, depth=4, unrolls=True)

    def __init__(self, capability: int) -> None:
        reached = [target for target in TARGETS if target <= capability]
        self._target = reached[-1]
        features = frozenset(f"sm_{target}" for target in reached)
        self.dialect = Dialect(
            "ptx",
            features,
            max_words=PLANNED_WORDS,
            combining_bytes=frozenset({4, 8}),
            max_depth=MAX_DEPTH,
        )

    def new_code(self) -> Ptx:
        return Ptx(self.dialect, self._target)
