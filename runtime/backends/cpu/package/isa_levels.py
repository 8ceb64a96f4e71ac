"""Packs launches for one instruction set, and collects their kernels."""

from collections.abc import Hashable

from ....core.symbols import sym_min
from ....ir.kernel import Kernel, Launch
from ....planner.lowering import lower, primitives
from ...packaging.contract import LaunchContext, Packed
from ..division import Cores, Cost
from ..emitter import LlvmEmitter
from ..launching import record_of
from ..loading import gains_from_tuning
from ..record import SCRATCH_BYTES, position
from ..reductions import chunk_columns
from ..target import Target
from ..variant import Variant

# Each kernel's IR, and the first target that it was written for, which is the least able.
KernelTexts = dict[str, Target]


class CpuIsaLevel:
    def __init__(self, target: Target, texts: KernelTexts) -> None:
        self._target, self._texts, self.emitter = target, texts, LlvmEmitter(target)
        self._written: dict[tuple[Kernel, Variant], tuple[int, Cost, bool]] = {}

    def sharing_key(self, kernel: Kernel) -> Hashable:
        dialect = self.emitter.dialect
        nodes = lower(kernel, dialect).nodes
        return self._target.width, nodes, *map(dialect.snippet, primitives(nodes))

    def chunk(self, kernel: Kernel) -> int:
        return chunk_columns(kernel, self._target)

    def pack(
        self, launch: Launch, context: LaunchContext, is_long: bool | None
    ) -> Packed:
        """Returns a Launching of host.py, then the record, and then the kernel's arguments."""
        variant, order = Variant(bool(is_long)), None
        if is_long is None:
            launch, variant, order = self.emitter.arrange(launch)
        number, cost, has_scratch = self._kernel(launch.kernel, variant)
        cores, given = Cores(context.threads, context.cache_bytes), context.arguments
        record, partial_bytes = record_of(launch, variant, cost, self._target, cores)
        arguments = [given[index] for index in order or range(len(given))]
        scratch_bytes = 0
        if has_scratch:
            is_shared = sym_min(record[position("grain")], 1)
            scratch_bytes = (1 + (context.threads - 1) * is_shared) * SCRATCH_BYTES
        launching = len(record), len(arguments), context.spare, scratch_bytes
        spare_bytes = scratch_bytes + (0 if partial_bytes is None else partial_bytes)
        return Packed(number, [*launching, *record, *arguments, 0], spare_bytes)

    def _kernel(self, kernel: Kernel, variant: Variant) -> tuple[int, Cost, bool]:
        """Returns a kernel's number in the package, its cost, and whether it uses scratch memory."""
        if (kernel, variant) not in self._written:
            cost = self.emitter.cost(kernel, variant)
            is_hot = gains_from_tuning(
                kernel, variant, self._target, cost.work_per_element
            )
            text = self.emitter.write(kernel, variant._replace(is_hot=is_hot))
            self._texts.setdefault(text, self._target)
            number, has_scratch = [*self._texts].index(text), text.count("%scratch") > 1
            self._written[kernel, variant] = number, cost, has_scratch
        return self._written[kernel, variant]
