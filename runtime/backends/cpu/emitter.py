"""Renders a launch's kernel as LLVM IR."""

import functools

from ...ir.kernel import Kernel, Launch
from ...planner.dialect import Dialect
from ...planner.long_rows import Phases
from ...planner.lowering import lower
from ...planner.passes import Passes, split_into_passes
from ...planner.stages import Carried, Nested, Stages, staged
from ...planner.unrolling import unroll
from ..contractions import main_stages
from . import panels, tiles
from .contractions.arguments import Arguments
from .contractions.blocking import Tile
from .contractions.carries import CarrySkeleton
from .contractions.nested import NestedSkeleton
from .contractions.skeleton import PlainSkeleton
from .division import Cost
from .frame import SIGNATURE, Frame
from .ir import Function
from .lanes import Lanes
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

    def cost(self, kernel: Kernel, variant: Variant) -> Cost:
        if not kernel.tiled:
            return Cost.of(self.passes(kernel, variant))
        tile = Tile.of_kernel(staged(kernel, self.dialect), self.target)
        return Cost(0, 0, Phases(1, 0), tile)

    def passes(self, kernel: Kernel, variant: Variant) -> Passes:
        return _passes(kernel, variant.panels, variant.is_long, self.dialect)

    def write(self, kernel: Kernel, variant: Variant) -> str:
        ir = Function()
        lanes = Lanes(Vectors(ir, self.target), self.dialect)
        if kernel.tiled:
            _write_tiled(lanes, staged(kernel, self.dialect), variant.runs)
        else:
            Skeleton(lanes, self.passes(kernel, variant), variant).write()
        # On Windows, a large frame is probed anyway.
        probing = ' "probe-stack"="inline-asm"' * ("windows" not in self.target.triple)
        return ir.text(SIGNATURE, f"nounwind{probing}")

    def source(self, launch: Launch) -> str:
        launch, variant, _ = self.arrange(launch)
        return self.write(launch.kernel, variant)


def _write_tiled(
    lanes: Lanes, staged: Stages | Nested | Carried, runs: tuple[int, ...]
) -> None:
    stages = main_stages(staged)
    frame = Frame(lanes, stages.kernel, takes_blocks=False)
    arguments = Arguments(frame, stages, runs)
    if isinstance(staged, Stages):
        write = PlainSkeleton(arguments, staged).write
    elif isinstance(staged, Nested):
        write = NestedSkeleton(arguments, staged).write
    else:
        write = CarrySkeleton(arguments, staged).write
    with frame.each_row_part(frame.rows()) as item:
        write(item)


# A kernel's cost and its code are asked for one after the other.
@functools.lru_cache(1)
def _passes(
    kernel: Kernel, paneled: tuple[int, ...], is_long: bool, dialect: Dialect
) -> Passes:
    lowered = lower(panels.as_contiguous(kernel, paneled), dialect)
    return split_into_passes(lowered, SPARE_ROWS, is_long)
