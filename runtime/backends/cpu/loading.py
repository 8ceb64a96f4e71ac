"""A kernel's machine code: compiled quickly at first, and again with more care once it is hot."""

import ctypes
import struct

from ...core.counters import counters
from ...core.revision import revision
from ...ir.kernel import Action, Kernel
from ...planner.cache_keys import cache_key
from ...planner.long_rows import Phases
from .. import disk_cache, kernel_cache
from .compiler import Compiler, LoadedCode
from .contractions.blocking import Tile
from .division import Cost
from .emitter import LlvmEmitter
from .ir import ENTRY
from .target import Target
from .variant import Variant

# On disk, this comes before the object code.
_COST = struct.Struct("10q")
# A kernel is hot after so many lane operations for each one of its own. By then it has run
# for some times as long as it takes to compile.
HOT_ELEMENTS = 1 << 27
# A kernel of less work an element waits on memory, and one of more runs out of registers.
TUNED_WORK = range(14, 150)
# But with vectors this narrow, it waits on the loop's own instructions.
NARROW_WIDTH = 4


def gains_from_tuning(
    kernel: Kernel, variant: Variant, target: Target, work: int
) -> bool:
    """Masked stores of several vectors at once take up to three times as long."""
    actions = (kernel.nodes[store.node].action for store in kernel.stores)
    is_cheap = work < TUNED_WORK.start
    gains = work in TUNED_WORK or is_cheap and variant.masks_slowly(kernel, target)
    return gains and Action.MASKED not in actions


class Cell(ctypes.Structure):
    """What a record points to: the code, the work left until it is hot, and its LoadedKernel."""

    _fields_ = [(name, ctypes.c_int64) for name in ("entry", "allowance", "kernel")]


class LoadedKernel:
    def __init__(
        self, compiler: Compiler, emitter: LlvmEmitter, kernel: Kernel, variant: Variant
    ) -> None:
        self._compiler, self._emitter = compiler, emitter
        self._kernel, self._variant = kernel, variant
        # The first stays loaded, since another thread may be running it.
        self._libraries: list[LoadedCode] = []
        self._cell = Cell(kernel=id(self))
        self.address = ctypes.addressof(self._cell)
        self.cost = self._load(variant)
        target, work = emitter.target, self.cost.work_per_element
        is_loop_bound = target.width <= NARROW_WIDTH and work < TUNED_WORK.start
        if is_loop_bound or gains_from_tuning(kernel, variant, target, work):
            self._cell.allowance = HOT_ELEMENTS * work

    def __call__(self) -> None:
        """Compiles the hot variant. The extension calls this as the cell's allowance runs out."""
        with kernel_cache.compiling:
            self._load(self._variant._replace(is_hot=True))
        counters.tunings += 1

    def _load(self, variant: Variant) -> Cost:
        emitter, compiler = self._emitter, self._compiler

        def compile(_: str) -> bytes:
            code = compiler.compile(emitter.write(self._kernel, variant))
            work, scans, phases, tile = emitter.cost(self._kernel, variant)
            return _COST.pack(work, scans, *phases, *tile) + code

        identity = f"{compiler.identity} {revision()} {sorted(emitter.target.features)}"
        source = f"{cache_key(self._kernel)} {variant}"
        entry = disk_cache.compiled(identity, source, compile)
        self._libraries.append(compiler.link(entry[_COST.size :], [ENTRY]))
        self._cell.entry = self._libraries[-1][ENTRY]
        work, scans, number, partials, *tile = _COST.unpack_from(entry)
        return Cost(work, scans, Phases(number, partials), Tile(*tile))
