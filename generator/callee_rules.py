"""The rules that can be checked only once the ops that a spec names are resolved."""

from collections.abc import Iterator

from .formulas import FindOp, Resolved
from .rules import Mistake, at_key
from .schema import Reduce


def mistakes(op: Resolved, callee: FindOp) -> Iterator[Mistake]:
    if not op.spec.axes:
        yield from _rows(op)
        if reduce := op.spec.combines:
            yield from _reducer(op, reduce, callee)
        elif reduce := op.spec.reduce:
            yield from _totals(op, reduce, callee(reduce.combine))
    yield from _shortcuts(op, callee)
    yield from _substitutes(op, callee)


def fusion_mistakes(op: Resolved, callee: FindOp) -> Iterator[Mistake]:
    for term, fused in op.spec.reduce.fuses.items() if op.spec.reduce else ():
        wanted = callee(term).arity + op.arity - 1
        if callee(fused).arity != wanted or not callee(fused).per_row:
            message = f"'{fused}' cannot reduce the operands of '{term}'"
            remedy = "name a reduction that has the same inputs"
            yield Mistake(("reduce", "fuses", term), message, remedy)


def _rows(op: Resolved) -> Iterator[Mistake]:
    spec = op.spec
    if spec.lanes and (op.reduces or op.has_pieces):
        what = "a row op" if op.reduces else "an op that slices or joins rows"
        remedy = "move them to a lane op, and call it"
        yield at_key(("lanes",), f"{what} cannot have snippets", remedy)
    if spec.requires and not (op.reduces or op.has_pieces):
        remedy = "name them, as in axes: {x: [m, k], out: [m]}"
        yield at_key(("requires",), "'requires' needs 'axes' or rows", remedy)
    if spec.python.axis and not op.reduces:
        message = "only a row op works along an axis"
        yield at_key(("python", "axis"), message, "drop 'axis'")
    if spec.python.axis and not op.is_plain:
        message = "only an op of whole inputs and one plain result takes an axis"
        yield at_key(("python", "axis"), message, "drop 'axis'")
    for name, output in zip(spec.results, op.outputs, strict=False):
        if spec.results[name].per and not output.per_row:
            message = f"'{name}' is not the same all along a row"
            remedy = "drop 'per', or make its 'expr' a reduction"
            yield at_key(("results", name, "per"), message, remedy)
    if "complex" in spec.types and not (op.is_plain or spec.external):
        message = "only an op of whole inputs and one plain result can be complex"
        yield Mistake(("types",), message, "drop 'complex'")
    is_along = (op.per_row or spec.scan) and spec.python.axis
    if spec.rows.model_fields_set and not is_along:
        message = "'rows' describes an op that reduces an axis to one value"
        yield at_key(("rows",), message, "drop it, or give 'python' an 'axis'")


def _reducer(op: Resolved, reduce: Reduce, callee: FindOp) -> Iterator[Mistake]:
    combine = callee(reduce.combine)
    if not _is_lane_op(combine, 2) or combine.spec.result:
        message = f"'{reduce.combine}' cannot combine two partial results"
        remedy = "name a lane op of two inputs, such as add"
        yield Mistake(op.definition.combine_place, message, remedy)
    for key, step in ("step", reduce.step), ("quick_step", reduce.quick_step):
        if step and callee(step).arity != op.arity + 1:
            message = f"'{step}' cannot take the inputs and a total"
            remedy = "name a lane op of one more input, such as mul_add"
            yield Mistake(("reduce", key), message, remedy)


def _totals(op: Resolved, reduce: Reduce, combine: Resolved) -> Iterator[Mistake]:
    for (name, result), output in zip(
        op.spec.results.items(), op.outputs, strict=False
    ):
        if not output.per_row or result.dtype or result.into:
            message = f"'{name}' is no total of a row, in the lane type"
            remedy = "make its 'expr' a reduction, with no 'dtype' or 'into'"
            yield at_key(("results", name), message, remedy)
    count = len(op.outputs)
    fits = len(combine.outputs) == count and combine.arity == 2 * count
    if combine.reduces or combine.spec.attrs or not fits:
        message = f"'{reduce.combine}' cannot combine the totals of two parts"
        remedy = f"name a lane op of {2 * count} inputs and {count} results"
        yield Mistake(op.definition.combine_place, message, remedy)


def _shortcuts(op: Resolved, callee: FindOp) -> Iterator[Mistake]:
    for operand, ops in op.spec.shortcuts.items():
        for numbers, name in ops.items():
            other = callee(name)
            if isinstance(numbers, tuple):
                fits = _are_alike(op, other)
                remedy = "give both an 'expr', and the same operands and results"
            else:
                fits = _is_lane_op(other, op.arity - 1) and not other.spec.shortcuts
                remedy = f"name a plain lane op that takes all operands but '{operand}'"
            if not fits:
                message = f"'{name}' cannot stand in for this op"
                yield Mistake(("shortcuts", operand), message, remedy)


def _substitutes(op: Resolved, callee: FindOp) -> Iterator[Mistake]:
    """Checks that each substitute can stand in. Only a shortcut reaches an internal op."""
    for selector, name in op.spec.substitutes.items():
        other = callee(name)
        theirs = other.spec
        takes_all = {*theirs.accepts} >= {*op.spec.accepts}
        fits = takes_all and _interface(op) == _interface(other)
        fits &= op.spec.internal or _are_formulas(op, other)
        if not fits or theirs.substitutes or theirs.shortcuts or theirs.combines:
            message = f"'{name}' cannot stand in for this op"
            remedy = "give both an 'expr', and the same operands and results; it can have no substitutes or shortcuts"
            yield Mistake(("substitutes", selector), message, remedy)


def _is_lane_op(op: Resolved, arity: int) -> bool:
    """Whether it is a plain lane op of so many operands, with no attrs."""
    return op.is_plain and not (op.reduces or op.spec.attrs) and op.arity == arity


def _are_alike(op: Resolved, other: Resolved) -> bool:
    """Whether one's formulas can take the place of the other's, in every lane type."""
    ours, theirs = op.spec, other.spec
    same_lanes = (ours.accepts, [*ours.expr]) == (theirs.accepts, [*theirs.expr])
    same_interface = _interface(op) == _interface(other)
    return same_lanes and same_interface and _are_formulas(op, other)


def _interface(op: Resolved) -> tuple[object, ...]:
    """All that a caller sees of an op."""
    spec = op.spec
    operands = spec.inputs, spec.scalars, spec.attrs
    return *operands, op.reduces, op.outputs, op.splits, spec.result


def _are_formulas(*ops: Resolved) -> bool:
    return all(op.spec.expr and not op.spec.lanes for op in ops)
