"""Products with blocks. Each term is a *group* of a block's elements, chosen to share words and scales.

With blocks on both sides, their codes are multiplied as integers, a *quad* at a time: four
codes, one in each byte of a word.
"""

import functools
from typing import NamedTuple

from lanefuse.generated import ops
from lanefuse.generated.model import Block, Field, Op, Piece, Result

from ..arrays.tensor import Tensor
from ..core.dtypes import DType, float32, int32
from ..core.layout import MAX_REMEMBERED, contiguous
from ..core.pieces import bytes_of, distances
from ..ir.formulas import Value, build
from .blocks import Reader, as_int32, blocks_of, formula_op, record
from .recorder import Recorder

EACH_BYTE = 0x01010101
# A larger block gets larger groups, so that the widest vector takes at least one whole.
MAX_GROUPS = 16
MAX_INNER_BITS = 4
PER_ROW = (Result(per_row=True),)


class Product(NamedTuple):
    # The bits in which the numbers of a group's elements differ. The first two are a quad's.
    inner: list[int]
    # It takes the weights, and then the vector as arrays with one value for each group.
    multiply: Op
    # It makes those arrays from blocks.
    arrange: Op | None = None


def arranged_blocks(recorder: Recorder, product: Product, x: Tensor) -> list[Tensor]:
    op, bits = product.arrange, len(product.inner)
    assert op
    shape = *x.shape[:-1], x.shape[-1] // (1 << bits)
    dtypes = (int32 if result.dtype else float32 for result in op.results)
    parts = [recorder.new(contiguous(shape, dtype, x.device)) for dtype in dtypes]
    record(recorder, op, [blocks_of(recorder, x, bits)], parts, shape)
    return parts


@functools.lru_cache(MAX_REMEMBERED)
def float_product(w: DType) -> Product:
    block = w.block
    finest = min(block.fields.values(), key=lambda field: field.span)
    inner = _inner_bits(finest, range(max(_shared_bits(block), 2)))
    elements = distances([1 << at for at in inner])

    def multiply(blocks: Value, *parts: Value) -> Value:
        reader = Reader(blocks, block, inner)
        total: Value | int = 0
        for element, part in zip(elements, parts, strict=True):
            weight = reader.evaluate(block.decode, element)
            total = build.call(ops.MUL_ADD_OP, weight, part, total)
        return build.call(ops.ROW_SUM_OP, total)

    op = formula_op(f"matvec_{w}", multiply, 1 + len(elements), PER_ROW, reduces=True)
    return Product(inner, op)


@functools.lru_cache(MAX_REMEMBERED)
def integer_product(w: DType, x: DType, is_tiled: bool = False) -> Product | None:
    """The product in integers, if each type is a scale times a byte, and the vector's is signed.

    A tile's lanes are different rows of weights, so its groups may be as large as share a scale.
    """
    weights, vector = _code_of(w.block), _code_of(x.block)
    if not (weights and vector) or x.block.offset:
        return None
    if vector.zero > 128 or _greatest(vector) - vector.zero > 127:
        return None
    shared = min(_shared_bits(w.block), _shared_bits(x.block))
    if shared < 2:
        return None
    inner = _inner_bits(weights, range(shared))
    if is_tiled:
        inner = [*dict.fromkeys([*inner, *range(shared)])][:MAX_INNER_BITS]
    firsts = distances([1 << at for at in inner[2:]])
    dot = ops.DOT_SEVENS_OP if _greatest(weights) < 128 else ops.DOT_BYTES_OP

    def arrange(blocks: Value) -> list[Value]:
        assert x.block.scale
        reader = Reader(blocks, x.block, inner)
        quads = [_signed(_quad(reader, vector, inner, at), vector) for at in firsts]
        total: Value | int = 0
        for quad in quads:
            total = build.call(ops.DOT_SEVENS_OP, total, EACH_BYTE, quad)
        scale = reader.evaluate(x.block.scale)
        start = build.call(ops.MULTIPLY_OP, total, -weights.zero)
        return [*quads, start, scale, build.call(ops.MULTIPLY_OP, scale, total)]

    def multiply(blocks: Value, *parts: Value) -> Value:
        assert w.block.scale
        reader = Reader(blocks, w.block, inner)
        *quads, start, scale, scaled_sum = parts
        total = start if weights.zero else 0
        for first, quad in zip(firsts, quads, strict=True):
            total = build.call(dot, total, _quad(reader, weights, inner, first), quad)
        scale = build.call(ops.MULTIPLY_OP, reader.evaluate(w.block.scale), scale)
        term = build.call(ops.MULTIPLY_OP, scale, total)
        if w.block.offset:
            offset = reader.evaluate(w.block.offset)
            term = build.call(ops.MUL_ADD_OP, offset, scaled_sum, term)
        return build.call(ops.ROW_SUM_OP, term)

    parts = [Result(dtype="int32")] * (len(firsts) + 1) + [Result()] * 2
    return Product(
        inner,
        formula_op(f"matvec_{w}", multiply, 1 + len(parts), PER_ROW, True),
        # As a row op, it is never repeated in each row of the product.
        formula_op(f"arrange_{x}", arrange, 1, parts, True),
    )


def _code_of(block: Block) -> Field | None:
    field = block.fields[block.code] if block.code else None
    return field if field and not field.dtype and _greatest(field) < 256 else None


def _greatest(field: Field) -> int:
    """The greatest of a field's values, plus its zero."""
    if field.grid and not field.table:
        return int(max(field.grid))
    return max(field.table or [(1 << sum(piece.bits for piece in field.pieces)) - 1])


def _shared_bits(block: Block) -> int:
    """How many low bits of an element's number leave its scale and offset as they are."""
    names = (name for name in block.decode.arguments if name != block.code)
    spans = (block.fields[name].span for name in names)
    return min(spans, default=block.elements).bit_length() - 1


def _inner_bits(field: Field, shared: range) -> list[int]:
    every = field.pieces[0].steps
    # A grid gives its elements as bytes, in order.
    steps = [8 << at if field.grid else every[at] for at in shared]
    inner = [steps.index(8), steps.index(16)] if {8, 16} <= {*steps} else [0, 1]
    inner += [at for at in shared if at not in inner and abs(steps[at]) < 8]
    for at in shared:
        if at not in inner and 1 << len(every) - len(inner) > MAX_GROUPS:
            inner.append(at)
    return inner[:MAX_INNER_BITS]


def _quad(reader: Reader, code: Field, inner: list[int], first: int) -> Value:
    """A word with four elements' codes, each plus its zero."""

    def read(piece: Piece, shift: int) -> Value:
        steps = [piece.steps[at] for at in inner[:2]]
        if steps == [8, 16] and bytes_of(piece) == 1:
            return reader.bits(piece, shift, first, EACH_BYTE)
        others = (step for at, step in enumerate(piece.steps) if at not in inner[:2])
        if steps == [1, 2] and not any(bits % 4 for bits in (piece.start, *others)):
            nibble = reader.load(piece._replace(bits=4), first)
            return build.call(ops.SPREAD_NIBBLE_OP, nibble, 1 << shift)
        codes = (
            reader.bits(piece, 8 * byte + shift, first + element)
            for byte, element in enumerate(distances([1 << at for at in inner[:2]]))
        )
        return functools.reduce(functools.partial(build.call, ops.BITWISE_OR_OP), codes)

    return reader.whole(code, first, read, EACH_BYTE)


def _signed(quad: Value, code: Field) -> Value:
    """The quad with each byte less the zero, in two's complement. No byte carries."""
    raised = build.call(ops.ADD_OP, quad, as_int32((128 - code.zero) * EACH_BYTE))
    return build.call(ops.BITWISE_XOR_OP, raised, as_int32(128 * EACH_BYTE))
