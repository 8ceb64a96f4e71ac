"""Renders a launch's kernel as LLVM IR."""

from ...ir.kernel import Kernel, Launch
from ...planner.dialect import Dialect
from ...planner.lowering import lower
from ...planner.passes import Passes, split_into_passes
from ...planner.unrolling import unroll
from . import panels, tiles
from .frame import SIGNATURE
from .ir import Function
from .skeleton import Skeleton
from .target import Target
from .variant import Variant
from .vectors import Vectors

# They live in scratch memory, and each is at most a chunk long.
SPARE_ROWS = 3
# Two such, and as much of two other operands, fit the second caches of two cores.
STRIP_BYTES = 512 << 10


class LlvmEmitter:
    def __init__(self, target: Target) -> None:
        self.target = target
        self.dialect = Dialect(
            "llvm",
            target.features,
            max_operands=128,
            max_streams=16,
            strip_bytes=STRIP_BYTES,
            scatters_in_order=True,
        )

    def arrange(self, launch: Launch) -> tuple[Launch, Variant, list[int] | None]:
        """Fits a launch to vectors. If that changes its arguments, it says which each one was."""
        first = len(launch.offsets)
        scalars = range(first, first + len(launch.kernel.scalars))
        launch, sources = unroll(launch, self.dialect) or (launch, None)
        variant = Variant.of(launch, self.target, self.dialect)
        if variant.tiles is not None:
            launch = tiles.reading_tiles(launch, variant.tiles)
        return launch, variant, [*sources, *scalars] if sources else None

    def passes(self, kernel: Kernel, variant: Variant) -> Passes:
        lowered = lower(panels.as_contiguous(kernel, variant.panels), self.dialect)
        return split_into_passes(lowered, SPARE_ROWS, variant.is_long)

    def write(self, passes: Passes, variant: Variant) -> str:
        ir = Function()
        Skeleton(Vectors(ir, self.target), passes, variant, self.dialect).write()
        # On Windows, a large frame is probed anyway.
        probing = ' "probe-stack"="inline-asm"' * ("windows" not in self.target.triple)
        return ir.text(SIGNATURE, f"nounwind{probing}")

    def source(self, launch: Launch) -> str:
        launch, variant, _ = self.arrange(launch)
        return self.write(self.passes(launch.kernel, variant), variant)
