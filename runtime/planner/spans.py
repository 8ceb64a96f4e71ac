"""Finds the *span* of each result of a contraction: the terms that a mask leaves it."""

import math
from collections.abc import Sequence
from typing import Any, cast

import numpy as np

from lanefuse.generated.model import Op
from lanefuse.generated.ops import ROW_MAX_OP, STORE_OP, WHERE_OP

from ..core.dtypes import int32
from ..core.layout import in_c_order
from ..core.symbols import hint, known_equal
from ..ir.formulas import Attrs, Evaluator, Value
from ..ir.graph import Access, Instruction, Kind, Ramp
from .composing import Typed
from .inlining import Body, Rewriting, deepened
from .reindexing import with_rank

# With fewer terms, finding those that a mask leaves takes longer than it saves.
MIN_MASKED_TERMS = 128


def add_span(
    rewriting: Rewriting, body: Body, totals: Sequence[Value]
) -> list[Instruction]:
    """Instructions that find the span's two ends, which become the body's last operands."""
    length, rank, device = math.prod(body.depth), len(body.domain), body.of.device
    if hint(length) < MIN_MASKED_TERMS or not (conditions := _conditions(totals)):
        return []
    needed = {value for condition, _ in conditions for value in condition.cone()}
    operands = [known for known in body.operands if known.value in needed]
    views = [x.source.layout for x in operands if isinstance(x.source, Access)]
    if not views or any(known.inner_axis is not None for known in operands):
        return []
    is_fixed = (all(known_equal(x.strides[at], 0) for x in views) for at in range(rank))
    shape = tuple(
        [
            1 if fixed else size
            for size, fixed in zip(body.domain, is_fixed, strict=True)
        ]
    )
    made, ends, call = list[Instruction](), [], body.composer.call
    # The greatest of minus each position, and of each position plus one.
    for start, step in (0, -1), (1, 1):
        positions = rewriting.new(in_c_order((length,), int32, device).canonical())
        ramp = Ramp(start, positions.layout._replace(strides=(step,)))
        store = Kind.MAP, STORE_OP, (), int32, (ramp,), (positions,)
        made.append(Instruction(*store, (length,), True))
        finder = Body(body.of._replace(domain=shape), {})
        finder.operands, finder.composer = [*operands], body.composer
        layout = with_rank(
            in_c_order(body.depth, int32, device), rank + len(body.depth)
        )
        term = finder.load(positions._replace(layout=layout))
        for condition, holds in conditions:
            arms = (term, -math.inf) if holds else (-math.inf, term)
            term = call(WHERE_OP, condition, *arms)
        ends.append(rewriting.new(in_c_order(shape, int32, device).canonical()))
        made.append(finder.instruction([(call(ROW_MAX_OP, term), ends[-1])], None))
    for end in ends:
        body.load(deepened(end, rank, len(body.depth)))
    return made


def _conditions(totals: Sequence[Value]) -> list[tuple[Value, bool]]:
    """Each condition that is known before any reduction, with the value that a term needs it to have."""
    cone = Value("list", totals).cone()
    tests = {value.args[0]: None for value in cone if value.detail is WHERE_OP}
    early = [test for test in tests if not any(map(_reduces, test.cone()))]
    return [
        (test, not value)
        for test in early
        for value in (False, True)
        if _is_idle(cone, test, value)
    ]


def _reduces(value: Value) -> bool:
    return (
        value.form == "over" or value.form == "call" and cast(Op, value.detail).reduces
    )


def _is_idle(cone: Sequence[Value], test: Value, outcome: bool) -> bool:
    """Whether each reduction is left as it was by a term at which the test has this outcome."""
    folder, known = _Folder(), dict[Value, Any]()
    for value in cone:
        args, op = [known[arg] for arg in value.args], cast(Op, value.detail)
        if value is test:
            known[value] = outcome
        elif value.form == "constant":
            known[value] = value.detail
        elif (
            value.form != "call"
            or cast(Typed, value).dtype.category == "int"
            and not op.reducer
        ):
            known[value] = _Unknown()
        elif op.reducer:
            total = known[value] = _Unknown()
            identity, _, _, step, *_ = op.reducer
            if (
                (folder.call(step, *args, total) is not total)
                if step
                else args != [identity]
            ):
                return False
        else:
            first_attr = len(args) - len(op.attrs)
            known[value] = folder.call(op, *args[:first_attr], attrs=args[first_attr:])
    return True


class _Unknown:
    """A value that depends on the operands. So does each of its parts."""

    def __getitem__(self, _: int) -> "_Unknown":
        return _Unknown()


class _Folder(Evaluator[Any]):
    """Follows only zeros, ones and infinities, whose results no rounding can change."""

    def call(self, op: Op, *operands: Any, attrs: Attrs = ()) -> Any:
        given = [
            role.default if x is None else x
            for role, x in zip(op.parameters, operands, strict=True)
        ]
        are_known = [not isinstance(x, _Unknown) for x in given]
        if op is WHERE_OP and are_known[0]:
            return given[1 if given[0] else 2]
        if op is WHERE_OP and all(are_known[1:]) and given[1] == given[2]:
            return given[1]
        if all(are_known) and "float" in op.accepts and not op.outputs[1:]:
            with np.errstate(all="ignore"):
                arrays = (
                    np.asarray(x, None if type(x) is bool else float) for x in given
                )
                made = np.asarray(op.eager(*arrays, *attrs))
            is_exact = made in (0, 1) or np.isinf(made) and "int" not in str(attrs)
            return made.item() if is_exact else _Unknown()
        formula = op.formulas.get("float32")
        return (
            self.evaluate(formula, *given, *attrs)
            if formula and any(are_known)
            else _Unknown()
        )

    def row_length(self) -> _Unknown:
        return _Unknown()

    def column(self) -> _Unknown:
        return _Unknown()
