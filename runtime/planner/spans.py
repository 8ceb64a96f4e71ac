"""Finds the conditions under which a contraction's terms change none of its totals."""

from collections.abc import Sequence
from typing import Any, cast

import numpy as np

from lanefuse.generated.model import Op
from lanefuse.generated.ops import WHERE_OP

from ..ir.formulas import Attrs, Evaluator, Value


def conditions_of(totals: Sequence[Value]) -> list[tuple[Value, bool]]:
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
        elif value.form != "call":
            known[value] = _Unknown()
        elif op.reducer:
            total = known[value] = _Unknown()
            identity, _, _, step, _ = op.reducer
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
        if all(are_known) and not op.outputs[1:]:
            with np.errstate(all="ignore"):
                made = np.asarray(op.eager(*map(np.asarray, given), *attrs))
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
