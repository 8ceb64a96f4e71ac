"""From a launch to GLSL."""

from ...core.dtypes import ELEMENT_TYPES, float64, int64
from ...planner.dialect import Dialect
from ..simt.backend import SimtEmitter
from ..simt.record import PLANNED_WORDS
from ..simt.tiling import Machine
from .capabilities import Capabilities
from .glsl import Glsl

GROUP = 256
# A software driver runs a group on one core, and pays for every thread at each barrier.
SOFTWARE_GROUP = 64
QUADS_PER_CHUNK = 4096
# Compile time grows faster than this. At 64, SwiftShader needs tens of gigabytes.
MAX_OPERANDS = 16


class GlslEmitter(SimtEmitter):
    def __init__(self, can: Capabilities) -> None:
        self._can = can
        # A software driver divides and takes roots as its processor does: exactly.
        features = {"ieee": can.is_software, "float64": can.float64}
        self.dialect = Dialect(
            "glsl",
            frozenset(name for name, has in features.items() if has),
            frozenset(ELEMENT_TYPES) - ({float64} if can.int64 else {float64, int64}),
            max_operands=MAX_OPERANDS,
            max_words=PLANNED_WORDS,
        )
        group = min(
            SOFTWARE_GROUP if can.is_software else GROUP,
            1 << can.max_threads.bit_length() - 1,
        )
        # Subgroups vary in size, even within a device, so teams meet in shared memory.
        self.machine = Machine(
            group,
            warp=0,
            max_accumulators=group,
            depth=QUADS_PER_CHUNK // group,
            unrolls=False,
        )

    def new_code(self) -> Glsl:
        return Glsl(self.dialect, self._can)
