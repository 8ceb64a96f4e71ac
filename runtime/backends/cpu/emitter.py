"""From a launch to LLVM IR."""

from ...ir.kernel import Kernel, Launch
from ...planner.dialect import Dialect
from ...planner.lowering import lower
from ...planner.passes import Passes, split_into_passes
from . import panels
from .skeleton import write_kernel
from .target import Target
from .variant import Variant

# They live in scratch memory, and each is at most a chunk long.
SPARE_ROWS = 3


class LlvmEmitter:
    def __init__(self, target: Target) -> None:
        self.target = target
        self.dialect = Dialect("llvm", target.features, max_operands=128)

    def variant(self, launch: Launch) -> Variant:
        return Variant.of(launch, self.target)

    def passes(self, kernel: Kernel, variant: Variant) -> Passes:
        lowered = lower(panels.reading_panels(kernel, variant.panels), self.dialect)
        return split_into_passes(lowered, 0 if variant.is_long else SPARE_ROWS)

    def write(self, passes: Passes, variant: Variant) -> str:
        return write_kernel(passes, variant, self.target, self.dialect)

    def source(self, launch: Launch) -> str:
        variant = self.variant(launch)
        return self.write(self.passes(launch.kernel, variant), variant)
