"""Whether strided views share bytes. A doubtful case counts as sharing."""

from .layout import Layout
from .symbols import hint, known_in, known_le, sym_max, sym_min


def may_overlap(a: Layout, b: Layout, distance: int) -> bool:
    """Whether two views may share bytes, where `b` starts `distance` bytes after `a`."""
    (a_low, a_high), (b_low, b_high) = a.span(), b.span()
    if known_le(sym_min(a_high, b_high + distance), sym_max(a_low, b_low + distance)):
        return False
    # Views can interleave, as a matrix's left and right halves do. Look at one period.
    periods = {abs(hint(stride)): abs(stride) for stride in a.strides + b.strides}
    nonzero = filter(None, periods.values())
    return not any(_interleave(a, b, distance, period) for period in nonzero)


def _interleave(a: Layout, b: Layout, distance: int, period: int) -> bool:
    """Whether two views keep to separate parts of each period."""
    whole = []

    def within(layout: Layout) -> tuple[int, int]:
        strides = [*layout.strides]
        for axis, stride in enumerate(strides):
            if hint(stride) % hint(period) == 0:
                whole.append(stride)
                strides[axis] = 0
        return layout._replace(strides=tuple(strides)).span()

    (a_low, a_high), (b_low, b_high) = within(a), within(b)
    gap = (b_low + distance - a_low) % period
    excess = sym_max(a_high - a_low - gap, gap + b_high - b_low - period)
    return known_le(excess, 0) and not any(stride % period for stride in whole)


def overlaps_itself(layout: Layout) -> bool:
    """Whether two elements share bytes, as in a broadcast view."""
    if known_in(0, layout.shape):
        return False
    reach = layout.dtype.block_bytes
    axes = zip(map(abs, layout.strides), layout.shape, strict=True)
    # Axes that step over one another in any order do so in order of stride.
    for stride, size in sorted(axes, key=lambda axis: [*map(hint, axis)]):
        if stride < reach and size > 1:
            return True
        reach += (size - 1) * stride
    return False
