"""Chooses a tiled kernel's skeleton."""

from collections.abc import Collection

from ....planner.dialect import Dialect
from ....planner.stages import Carried, Nested, Stages
from ..vectors import Vectors
from .arguments import Arguments
from .carries import CarrySkeleton
from .nested import NestedSkeleton
from .skeleton import PlainSkeleton


def write_tiled(
    vectors: Vectors,
    staged: Stages | Nested | Carried,
    runs: Collection[int],
    dialect: Dialect,
) -> None:
    skeleton: PlainSkeleton | NestedSkeleton | CarrySkeleton
    if isinstance(staged, Stages):
        skeleton = PlainSkeleton(
            arguments := Arguments(vectors, staged, runs, dialect), staged
        )
    elif isinstance(staged, Nested):
        skeleton = NestedSkeleton(
            arguments := Arguments(vectors, staged.product, runs, dialect), staged
        )
    else:
        skeleton = CarrySkeleton(
            arguments := Arguments(vectors, staged.stages, runs, dialect), staged
        )
    with arguments.frame.each_row_part(arguments.frame.rows()) as item:
        skeleton.write(item)
