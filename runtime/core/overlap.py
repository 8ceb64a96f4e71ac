"""Whether strided views share bytes. A doubtful case counts as sharing."""

from .layout import Layout
from .symbols import is_in_order, sym_max, sym_min


def may_overlap(a: Layout, b: Layout, distance: int) -> bool:
    """Whether two views may share bytes, where `b` starts `distance` bytes after `a`."""
    (a_low, a_high), (b_low, b_high) = a.span(), b.span()
    if is_in_order(
        sym_min(a_high, b_high + distance), sym_max(a_low, b_low + distance)
    ):
        return False
    # Views can interleave, as a matrix's left and right halves do. Look at one period.
    for period in {abs(stride) for stride in a.strides + b.strides if stride}:
        (a_low, a_high), (b_low, b_high) = _residue(a, period), _residue(b, period)
        gap = (b_low + distance - a_low) % period
        if is_in_order(sym_max(a_high - a_low - gap, gap + b_high - b_low - period), 0):
            return False
    return True


def _residue(layout: Layout, period: int) -> tuple[int, int]:
    strides = tuple(stride if stride % period else 0 for stride in layout.strides)
    return layout._replace(strides=strides).span()


def overlaps_itself(layout: Layout) -> bool:
    """Whether two elements share bytes, as in a broadcast view."""
    if 0 in layout.shape:
        return False
    reach = layout.dtype.block_bytes
    axes = zip(map(abs, layout.strides), layout.shape, strict=True)
    for stride, size in sorted(axes):
        if size > 1 and stride < reach:
            return True
        reach += (size - 1) * stride
    return False
