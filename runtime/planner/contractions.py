"""Restates contractions over strided views, and folds into them what only widens an operand."""

import dataclasses
from collections.abc import Iterator

from lanefuse.generated.model import Op
from lanefuse.generated.ops import CAST_OP

from ..core.layout import Layout
from ..core.symbols import known_equal
from ..ir.formulas import Value, build, traced
from ..ir.graph import (
    Access,
    Affine,
    Blocks,
    Contraction,
    Graph,
    Instruction,
    Kind,
    Ramp,
    Source,
    View,
)
from .cache_keys import remade
from .reindexing import seen_through, with_rank


def with_strides(graph: Graph) -> Graph:
    """Applies each contraction's maps. Its views then have the domain's axes and the depth's."""
    if not any(instruction.contraction for instruction in graph.instructions):
        return graph
    return graph._replace(instructions=tuple(_rewritten(graph)))


def _rewritten(graph: Graph) -> Iterator[Instruction]:
    # By slot, each value that a contraction could as well compute as it reads it.
    widened: dict[int, Instruction] = {}
    writers = graph.write_counts()
    for instruction in graph.instructions:
        if instruction.contraction and instruction.contraction.maps:
            instruction = _strided(instruction, instruction.contraction)
            for position in range(len(instruction.operands) * bool(instruction.depth)):
                view = instruction.operands[position]
                if type(view) is Access and (producer := widened.get(view.slot)):
                    instruction = _with_prologue(instruction, position, producer)
        for written in () if instruction.defines else instruction.results:
            widened = {
                slot: producer
                for slot, producer in widened.items()
                if all(view.slot != written.slot for view in producer.reads())
            }
        if _widens(instruction) and writers[slot := instruction.result.slot] == 1:
            widened[slot] = instruction
        yield instruction


def _strided(instruction: Instruction, contraction: Contraction) -> Instruction:
    sizes = *instruction.domain, *contraction.depth

    def strided(source: Source | None, indices: tuple[Affine, ...]) -> Source | None:
        if not isinstance(source, Access):
            return source
        offset, strides = source.offset, [0] * len(sizes)
        for (start, steps), stride in zip(indices, source.layout.strides, strict=True):
            offset += start * stride
            for axis, step in steps:
                strides[axis] += 0 if known_equal(sizes[axis], 1) else step * stride
        layout = source.layout._replace(shape=sizes, strides=tuple(strides))
        return Access(source.slot, offset, _without_repeats(layout))

    operands = tuple(map(strided, instruction.operands, contraction.maps))
    if not contraction.depth:  # It was a contraction only for its gradient's sake.
        lanes = instruction._replace(kind=Kind.MAP, operands=operands, contraction=None)
        return lanes.with_views(
            lambda view: view._replace(layout=view.layout.canonical())
        )
    flat = contraction._replace(maps=())
    return instruction._replace(operands=operands, contraction=flat)


def _without_repeats(layout: Layout) -> Layout:
    axes = zip(layout.shape, layout.strides, strict=True)
    shape = [1 if known_equal(stride, 0) else size for size, stride in axes]
    return layout._replace(shape=tuple(shape))


def _widens(instruction: Instruction) -> bool:
    """Whether it decodes blocks, or casts to a larger type."""
    source, *others = instruction.operands
    if others or not (instruction.defines and instruction.is_lane_wise):
        return False
    if instruction.op is not CAST_OP or not isinstance(source, Access):
        return isinstance(source, Blocks)
    return source.layout.dtype.block_bytes < instruction.result.layout.dtype.block_bytes


def _with_prologue(
    instruction: Instruction, position: int, producer: Instruction
) -> Instruction:
    operands, source = [*instruction.operands], producer.operands[0]
    window = operands[position]
    assert isinstance(window, Access) and isinstance(source, Access | Blocks)
    is_blocks = isinstance(source, Blocks)
    dtypes = {window.layout.dtype, producer.result.layout.dtype, instruction.lane}
    if not window.layout.size or len(dtypes) > 1:
        return instruction
    view: View = source.numbers if isinstance(source, Blocks) else source
    moved = seen_through(view, producer.result.layout.shape, window)  # type: ignore[type-var]
    # Only the first operand can be blocks.
    is_taken = isinstance(operands[0], Blocks) or instruction.op.totals
    if moved is None or is_blocks and is_taken:
        return instruction
    moved = moved._replace(layout=with_rank(moved.layout, len(window.layout.shape)))
    operands[position] = moved
    if isinstance(source, Blocks):
        assert isinstance(moved, Ramp)
        operands[position] = source._replace(numbers=moved)
    elif instruction.op.parameters[position].is_promoted:  # which converts it anyway
        return instruction._replace(operands=tuple(operands))
    operands[0], operands[position] = operands[position], operands[0]
    op = _composed(instruction.op, position, producer.op, producer.attrs)
    return instruction._replace(op=op, operands=tuple(operands))


@remade
def _composed(op: Op, position: int, inner: Op, attrs: tuple[object, ...]) -> Op:
    """The op with one operand computed by another op. That operand changes places with the first."""

    def formula(first: Value, *others: Value) -> Value:
        operands = [build.call(inner, first, attrs=attrs), *others]
        operands[0], operands[position] = operands[position], operands[0]
        return build.call(op, *operands)

    roles = [*op.parameters]
    roles[0], roles[position] = roles[position], roles[0]
    roles[0] = roles[0]._replace(is_raw=True)
    formulas = dict.fromkeys(op.formulas, traced(formula, len(roles)))
    return dataclasses.replace(op, parameters=tuple(roles), formulas=formulas)
