"""Records a sum of products of two arrays of blocks as integer dot products."""

from collections.abc import Sequence

from ...arrays.tensor import Tensor, layout_of
from ...core.dtypes import float32
from ...core.layout import Layout, contiguous, strip_leading_ones
from ...ir.graph import Access, Contraction, Instruction, Kind, Ramp, Source
from ...planner.reindexing import with_rank
from ..block_products import arranged_blocks, integer_product
from ..blocks import blocks_of
from . import reading
from .building import TermBuilder
from .terms import Axis, Given, Leaf, Position


def dot_product(
    terms: TermBuilder, factors: Sequence[object], over: Sequence[Axis]
) -> Leaf | None:
    """The sum of the factors' products, if they are blocks whose codes can be multiplied."""
    given = [x for x in factors if isinstance(x, Given) and x.blocks is not None]
    given = [x for x in given if [[*at.steps] for at in x.positions[-1:]] == [[*over]]]
    given = [
        x for x in given if all(over[0] not in at.steps for at in x.positions[:-1])
    ]
    if len(given) != 2 or terms.lane is not float32 or not all(x.blocks.size for x in given):  # type: ignore[union-attr]
        return None
    # The later factor is usually the weights, and either may be if both are 8 bits.
    for w, x in given[::-1], given:
        assert w.blocks is not None and x.blocks is not None
        if product := integer_product(w.blocks.dtype, x.blocks.dtype, is_tiled=True):
            break
    else:
        return None
    recorder, free = terms.recorder, terms.in_order((w.axes | x.axes) - {*over})
    parts = arranged_blocks(recorder, product, x.blocks)
    shape, groups = tuple([terms.sizes[axis] for axis in free]), parts[0].shape[-1]
    domain, sizes = strip_leading_ones(shape), {**terms.sizes, over[0]: groups}
    axes = [*free[len(free) - len(domain) :], *over]

    def placed(layout: Layout, positions: Sequence[Position]) -> Layout:
        return reading.along_axes(
            with_rank(layout, len(positions)), positions, axes, sizes
        )[0]

    blocks = blocks_of(recorder, w.blocks, len(product.inner))
    numbers = Ramp(blocks.numbers.offset, placed(blocks.numbers.layout, w.positions))
    sources: list[Source] = [blocks._replace(numbers=numbers)]
    sources += (
        Access(recorder.slot_of(a), 0, placed(layout_of(a), x.positions)) for a in parts
    )
    made: Tensor = recorder.new(contiguous(shape, float32, terms.device))
    call = (
        Kind.CONTRACT,
        product.multiply,
        (),
        float32,
        tuple(sources),
        (recorder.access(made),),
    )
    recorder.add(Instruction(*call, domain, True, None, Contraction((groups,))))
    return terms.whole(made, free)
