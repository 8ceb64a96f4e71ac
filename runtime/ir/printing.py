"""Graphs and kernels as text. docs/internals.md reads an example of each."""

from collections.abc import Iterator, Sequence

from lanefuse.generated.model import Piece

from ..core.layout import Layout
from .graph import (
    Access,
    Affine,
    Blocks,
    Graph,
    Instruction,
    Kind,
    Lookup,
    Ramp,
    Scalar,
    Source,
)
from .kernel import Action, Call, Kernel, Node, Reduction, Routine


def graph_text(graph: Graph) -> str:
    given = [slot for slot, layout in enumerate(graph.slots) if layout is None]
    kept = slots_text(sorted(graph.kept))
    lines = [*map(_instruction, graph.instructions), f"keep {kept}"]
    return "\n  ".join([f"graph of {slots_text(given)}", *lines])


def slots_text(slots: Sequence[int]) -> str:
    return ", ".join(f"s{slot}" for slot in slots) or "nothing"


def source_text(source: Source | None) -> str:
    match source:
        case Access(slot, offset, layout):
            return f"s{slot}: {_view(offset, layout)}"
        case Ramp(offset, layout):
            return f"ramp: {_view(offset, layout)}"
        case Scalar(slot, dtype):
            return f"s{slot}: {dtype}"
        case Lookup(_, indices):
            positions = " and ".join(source_text(index.positions) for index in indices)
            return f"{source_text(source.table)} at {positions}"
        case Blocks(extent, numbers, dtype):
            return f"{dtype} in {source_text(extent)} at {source_text(numbers)}"
    return "default"


def kernel_text(kernel: Kernel) -> str:
    kind = "tiled" if kernel.tiled else "row" if kernel.reduces else "elementwise"
    lines = [f"{kind} kernel"]
    for number, (dtype, stepping) in enumerate(kernel.operands):
        across = f", {kernel.across[number].name} across rows" if kernel.across else ""
        if tiled := kernel.tiled:
            across = f", {tiled.rows[number].name} along rows"
            across += f", {tiled.depth[number].name} in depth"
        lines.append(f"operand {number}: {dtype}, {stepping.name}{across}".lower())
    lines += _nodes(kernel.nodes)
    lines += (f"store {operand} <- v{node}" for operand, node in kernel.stores)
    return "\n  ".join(lines)


def _instruction(instruction: Instruction) -> str:
    kind, op, attrs, lane, operands, results, _, defines, axis, contraction = (
        instruction
    )
    written = operands[:1] if kind is Kind.SCATTER else results
    targets = ", ".join(map(source_text, written))
    texts, along = [*map(source_text, operands)], f" along {axis}" if axis else ""
    if contraction:
        for number, indices in enumerate(contraction.maps):
            texts[number] += f" at [{', '.join(map(_affine, indices))}]" * bool(indices)
        reduced = enumerate(contraction.depth, len(instruction.domain))
        along = " over " + ", ".join(f"i{number} < {size}" for number, size in reduced)
    arguments = ", ".join([*texts, *map(repr, attrs)])
    call = f"{kind.name.lower()} {op.name}({arguments})"
    return f"{targets} {'=' if defines else '<-'} {call} in {lane}{along}"


def _affine(index: Affine) -> str:
    terms = [f"{step} * " * (step != 1) + f"i{axis}" for axis, step in index.steps]
    return " + ".join([*terms, *[str(index.start)] * bool(index.start or not terms)])


def _view(offset: int, layout: Layout) -> str:
    strides = "" if layout.is_contiguous else f" by {list(layout.strides)}"
    start = f" from {offset}" if offset else ""
    return f"{layout.dtype}{list(layout.shape)}{strides}{start}"


def _nodes(nodes: Sequence[Node]) -> Iterator[str]:
    for number, (action, dtype, args, detail) in enumerate(nodes):
        words = [f"v{number}: {dtype} = {action.name.lower()}"]
        if isinstance(detail, Call):
            words += [detail.op.name, *map(repr, detail.attrs)]
            words += [f"result {detail.result}"] * bool(detail.result)
        elif isinstance(detail, Reduction):
            words.append(f"from {detail.identity:#x}")
            detail = detail.step or detail.combine
        elif isinstance(detail, Piece):
            bits, start, steps = detail
            words.append(f"{bits} bits from {start} by {list(steps)}")
        elif isinstance(detail, bytes):
            words.append(f"of {len(detail) // 4} words")
        elif isinstance(detail, int | str):
            words.append(f"{detail:#x}" if action is Action.CONSTANT else str(detail))
        yield " ".join([*words, *(f"v{arg}" for arg in args)])
        if isinstance(detail, Routine):
            inside = [*_nodes(detail.nodes), f"give v{detail.result}"]
            yield from (f"    {line}" for line in inside)
