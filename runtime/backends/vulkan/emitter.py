"""Renders a launch's kernel as GLSL."""

from ...core.dtypes import ELEMENT_TYPES, float64, int64, uint64
from ...planner.dialect import Dialect
from ..simt.backend import SimtEmitter
from ..simt.code import WORD_BYTES
from ..simt.contractions.tiles import MAX_DEPTH
from ..simt.record import PLANNED_WORDS
from ..simt.tiling import Machine
from .capabilities import Capabilities
from .glsl import Glsl

GROUP = 256
# A software driver runs a group on one core, and pays for every thread at each barrier.
SOFTWARE_GROUP = 64
QUADS_PER_CHUNK = 4096
# Mesa 22's software driver ends a thread's loops after 65,535 turns in all.
SOFTWARE_DEPTH = 1 << 14
# Compile time grows faster than this. At 64, SwiftShader needs tens of gigabytes.
MAX_OPERANDS = 16


class GlslEmitter(SimtEmitter):
    def __init__(self, capabilities: Capabilities) -> None:
        self._capabilities = capabilities
        # A software driver divides and takes roots as its processor does: exactly.
        features = {"ieee": capabilities.is_software, "float64": capabilities.float64}
        present = frozenset(name for name, has in features.items() if has)
        lacking = {float64} if capabilities.int64 else {float64, int64, uint64}
        dtypes = frozenset(ELEMENT_TYPES) - lacking
        limits = MAX_OPERANDS, PLANNED_WORDS, frozenset({WORD_BYTES})
        depth = SOFTWARE_DEPTH if capabilities.is_software else MAX_DEPTH
        self.dialect = Dialect("glsl", present, dtypes, *limits, max_depth=depth)
        most = 1 << capabilities.max_threads.bit_length() - 1
        group = min(SOFTWARE_GROUP if capabilities.is_software else GROUP, most)
        # One warp combines the totals of them all. Shared memory gives the same order.
        # Subgroups can be full only if the group is a multiple of the largest.
        shuffles = capabilities.max_subgroup <= group <= capabilities.min_subgroup**2
        warp = capabilities.min_subgroup if shuffles else 0
        depth = QUADS_PER_CHUNK // group
        self.machine = Machine(group, warp, group, depth, unrolls=False)

    def new_code(self) -> Glsl:
        return Glsl(self.dialect, self._capabilities, bool(self.machine.warp))
