"""What must hold of every graph and kernel. The tests check each one that they make."""

from collections import defaultdict
from collections.abc import Sequence

from lanefuse.generated.ops import STORE_OP

from ..core.layout import broadcast_shapes
from ..core.promotion import operand_dtype
from .graph import Access, Blocks, Graph, Instruction, Kind, Lookup, Ramp, Scalar, View
from .kernel import OPERAND_READS, Action, Call, Kernel, Node, Reduction, Routine
from .printing import graph_text, kernel_text

_ARITIES = {
    **dict.fromkeys([Action.GATHER, Action.CONVERT, Action.REDUCE], (1,)),
    **dict.fromkeys([Action.BLOCKS, Action.FIELD, Action.ENTRY, Action.STATE], (1,)),
    **dict.fromkeys([Action.SCATTER, Action.MASKED, Action.SCAN, Action.LAST], (2,)),
    Action.LOCATE: (1, 2),
}


class Malformed(AssertionError):
    """A fault in lanefuse, and never in the program that it was given."""


def verify_graph(graph: Graph) -> None:
    written: defaultdict[int, set[Access]] = defaultdict(set)
    try:
        _require(all(graph.slots[slot] for slot in graph.kept), "a given slot is kept")
        for instruction in graph.instructions:
            _verify_instruction(instruction, graph)
            for result in instruction.results:
                is_new = graph.slots[result.slot] and result not in written[result.slot]
                is_empty = not result.layout.size
                may_define = is_new or is_empty
                _require(may_define or not instruction.defines, "it redefines a value")
                written[result.slot].add(result)
    except (Malformed, IndexError) as error:
        raise Malformed(f"{error}, in\n{graph_text(graph)}") from None


def verify_kernel(kernel: Kernel) -> None:
    nodes, operands = kernel.nodes, kernel.operands
    try:
        _verify_nodes(nodes)
        _require(kernel.stores, "it stores nothing")
        _require(len(kernel.across) in (0, len(operands)), "an operand has no stepping")
        for operand, number in kernel.stores:
            _require(nodes[number].dtype is operands[operand].dtype, "a store converts")
        for node in nodes:
            first = nodes[node.args[0]].action if node.args else None
            if node.action is Action.BLOCKS:
                _require(first is Action.RAMP, "blocks have no ramp")
            elif node.action is Action.FIELD:
                _require(first is Action.BLOCKS, "a stray field")
            elif node.action in OPERAND_READS:
                _require(node.dtype is operands[node.number].dtype, "a load converts")
            elif node.action is Action.SCALAR:
                _require(node.dtype is kernel.scalars[node.number], "a scalar converts")
            _require(kernel.reduces or node.action is not Action.REDUCE, "no rows")
        scatters_across = kernel.across and kernel.scattered_operands()
        _require(not scatters_across, "it scatters across")
    except (Malformed, IndexError) as error:
        raise Malformed(f"{error}, in\n{kernel_text(kernel)}") from None


def _verify_instruction(instruction: Instruction, graph: Graph) -> None:
    kind, op, _, lane, operands, results, domain, _, axis, contraction = instruction
    kinds = [*map(type, operands)]
    _require(results, "it has no result")
    _require(len(kinds) == len(op.parameters), "an operand is missing or extra")
    _require(lane is lane.lane, "its lane is no lane type")
    _require(axis or contraction or not op.reduces, "a row op has no axis")
    _require((kind is Kind.CONTRACT) == bool(contraction), "it has no depth")
    looks_up = kind in (Kind.GATHER, Kind.SCATTER)
    _require(looks_up == (kinds[0] is Lookup), "it is of the wrong kind")
    _require((kind is Kind.EXTERNAL) == bool(op.external), "it is external")
    is_move = kind is Kind.GATHER or Ramp in kinds
    _require(op is STORE_OP or not is_move, "it is not a store")
    for parameter, operand in zip(op.parameters, operands, strict=True):
        _require(operand or parameter.default is not None, "an operand has no default")
        if isinstance(operand, Scalar):
            _require(graph.slots[operand.slot] is None, "a number is not given")
    views = [view for view in operands if isinstance(view, Access | Ramp)]
    if isinstance(lookup := operands[0], Lookup):
        views += [lookup.first, *(index.positions for index in lookup.indices)]
    if isinstance(operands[0], Blocks):
        views.append(operands[0].numbers)
    _require(Blocks not in kinds[1:], "blocks are not its first operand")
    if instruction.is_masked_store:
        _require(operands[2] == instruction.result, "it keeps another view's elements")
    if contraction:
        _verify_contraction(instruction, views)
        views = []
    if kind is Kind.SCATTER:
        assert isinstance(lookup, Lookup)
        _require(results == (lookup.as_written,), "it writes another table")
    elif not instruction.nest:
        views += results
    for _, layout in () if op.external else (view[-2:] for view in views):
        _require(layout.dtype.category != "complex", "a view is complex")
        shape = broadcast_shapes([layout.shape, domain])
        _require(shape == domain, "a view does not broadcast to the domain")
        _require(layout == layout.as_elements().canonical(), "a view is not canonical")
    for slot, offset, layout in (*instruction.reads(), *results):
        _require(layout.device == instruction.device, "it spans two devices")
        is_read = layout.size and 0 not in (*domain, *instruction.depth)
        if (whole := graph.slots[slot]) and is_read:
            low, high = layout.span()
            _require(-low <= offset <= whole.nbytes - high, "a view leaves its slot")


def _verify_contraction(instruction: Instruction, views: Sequence[View]) -> None:
    assert instruction.contraction
    depth, maps, *_ = instruction.contraction
    sizes = *instruction.domain, *depth
    for view in () if maps else views:
        _require(len(view.layout.shape) == len(sizes), "a view lacks an axis")
    for operand, indices in zip(instruction.operands, maps, strict=False):
        shape = operand.layout.shape if isinstance(operand, Access) else ()
        for size, (start, steps) in zip(shape, indices, strict=True):
            reaches = [step * (sizes[axis] - 1) for axis, step in steps]
            low = start + sum(min(reach, 0) for reach in reaches)
            high = start + sum(max(reach, 0) for reach in reaches)
            _require(0 in sizes or 0 <= low <= high < size, "an index is out of range")


def _verify_nodes(nodes: Sequence[Node]) -> None:
    for number, (action, _, args, detail) in enumerate(nodes):
        _require(all(0 <= arg < number for arg in args), f"v{number} is out of order")
        counts: tuple[int, ...] = _ARITIES.get(action, (0,))
        if isinstance(detail, Reduction):
            _verify_nodes(detail.combine.nodes)
            counts = (max(len(args), 2),) if detail.step else counts
        elif isinstance(detail, Routine):
            _verify_nodes(detail.nodes)
            counts = (max(len(args), 2),)
        elif isinstance(detail, Call):
            counts = (len(detail.op.parameters),)
        _require(len(args) in counts, f"v{number} has the wrong number of args")
        if action is Action.PRIMITIVE:
            op, lane, *_ = nodes[number].call
            wanted = [operand_dtype(parameter, lane) for parameter in op.parameters]
            given = [nodes[arg].dtype for arg in args]
            _require(given == wanted, f"v{number} converts")


def _require(condition: object, complaint: str) -> None:
    if not condition:
        raise Malformed(complaint)
