"""A launch's axes, as every backend's record holds them."""

import math

from ..ir.kernel import Axis, Launch


def axis_words(*axes: Axis) -> list[int]:
    """Returns each axis as its size, and then each operand's stride."""
    return [word for size, strides in axes for word in (size, *strides)]


def rows_and_depth(launch: Launch) -> tuple[int, int]:
    """Returns a contraction's rows in all, and the terms of each of its results."""
    rows = math.prod(axis.size for axis in launch.tile_rows)
    return rows, math.prod(axis.size for axis in launch.depth)
