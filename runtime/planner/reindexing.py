"""Views of views: what an operand becomes when its instruction runs on part of a domain."""

from ..core.layout import Layout, Shape, even_runs, padded
from ..core.symbols import hint, known_le
from ..ir.graph import Access, AnyView, View


def sliced(axis: int, piece: int, pieces: int, view: AnyView) -> AnyView:
    """Returns one of several equal pieces along a negative axis, unless that is broadcast."""
    shape, strides = list(view.layout.shape), view.layout.strides
    if len(shape) < -axis or shape[axis] == 1:
        return view
    shape[axis] //= pieces
    offset = view.offset + piece * shape[axis] * strides[axis]
    layout = view.layout._replace(shape=tuple(shape)).canonical()
    return view._replace(offset=offset, layout=layout)


def in_blocks(view: AnyView, size: int) -> AnyView:
    """Returns the view with its last axis but one as two: blocks, and so many rows in each."""
    shape, strides = list(view.layout.shape), list(view.layout.strides)
    if shape[1:]:
        shape[-2:-1] = (1, 1) if shape[-2] == 1 else (shape[-2] // size, size)
        strides.insert(-2, strides[-2] * size)
    return _with_axes(view, shape, strides)


def unsqueezed(view: AnyView, axis: int) -> AnyView:
    """Returns the view with a new axis of size 1, which becomes this negative axis."""
    shape, strides = list(view.layout.shape), list(view.layout.strides)
    place = max(len(shape) + axis + 1, 0)
    shape.insert(place, 1)
    strides.insert(place, 0)
    return _with_axes(view, shape, strides)


def _with_axes(view: AnyView, shape: list[int], strides: list[int]) -> AnyView:
    layout = view.layout._replace(shape=tuple(shape), strides=tuple(strides))
    return view._replace(layout=layout.canonical())


def seen_through(view: AnyView, domain: Shape, window: Access) -> AnyView | None:
    """The elements of `view` that go with those that `window` picks from a dense result.

    None if strides cannot express that.
    """
    element = window.layout.dtype.block_bytes
    offset, strides = view.offset, [0] * len(window.layout.shape)
    # Each of the window's axes must stay within one run, never carrying into the next.
    scale = element
    runs = even_runs(domain, padded(view.layout.strides, len(domain), 0))
    for size, stride in reversed(runs):
        low = high = start = window.offset // scale % size
        for axis, (count, step) in enumerate(zip(*window.layout[:2], strict=True)):
            # Whichever run an axis is given to, the test below decides if it stays there.
            if hint(scale) <= abs(hint(step)) < hint(scale) * hint(size):
                if step % scale:
                    return None
                reach = (count - 1) * step // scale
                low, high = (low + reach, high) if step < 0 else (low, high + reach)
                strides[axis] = step // scale * stride
        if not (known_le(0, low) and known_le(high + 1, size)):
            return None
        offset += start * stride
        scale *= size
    layout = view.layout._replace(shape=window.layout.shape, strides=tuple(strides))
    return view._replace(offset=offset, layout=layout.unbroadcast())


def with_rank(layout: Layout, rank: int) -> Layout:
    missing = rank - len(layout.shape)
    return layout.with_axes([(1, 0)] * missing + [*zip(*layout[:2], strict=True)])


def through(view: View, domain: Shape, window: Access, depth: int) -> View | None:
    """As `seen_through`, for a view whose last so many axes are a contraction's depth."""
    if not depth:
        return seen_through(view, domain, window)  # type: ignore[type-var]
    axes = [*zip(*view.layout[:2], strict=True)]
    free, reduced = axes[: len(axes) - depth], axes[len(axes) - depth :]
    outer = view._replace(layout=view.layout.with_axes(free))
    if (moved := seen_through(outer, domain, window)) is None:  # type: ignore[type-var]
        return None
    free = [*zip(*with_rank(moved.layout, len(window.layout.shape))[:2], strict=True)]
    return moved._replace(layout=view.layout.with_axes(free + reduced))
