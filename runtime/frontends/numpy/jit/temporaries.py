"""NumPy computes `a * 2 + b` in the memory of `a * 2`, if that is large, and so in its order."""

import operator
from collections.abc import Sequence
from typing import Any

import numpy as np

from .forms import Form
from .recording import Thunk
from .values import Deferred, form_of, known

_LEAST_BYTES = 256 << 10
_COMMUTING = {operator.add, operator.mul, operator.and_, operator.or_, operator.xor}
_REUSING = {
    *_COMMUTING, operator.sub, operator.truediv, operator.floordiv,
    operator.lshift, operator.rshift,
}  # fmt: skip


def reused(function: Any, a: Any, b: Any, are_fresh: Sequence[bool]) -> Form | None:
    """The form of the operand that would hold the result, where that decides its order."""
    a, b = known(a), known(b)
    if function not in _REUSING or not {type(a), type(b)} <= {np.ndarray, Deferred}:
        return None
    forms = form_of(a), form_of(b)
    if forms[0].shape != forms[1].shape or forms[0].strides == forms[1].strides:
        return None
    for at, each in enumerate([a, b] if function in _COMMUTING else [a]):
        form, other = forms[at], forms[1 - at]
        is_whole = not each.parent if type(each) is Deferred else each.flags.owndata
        is_large = each.size * form.dtype.itemsize >= _LEAST_BYTES
        if (
            are_fresh[at]
            and is_whole
            and is_large
            and np.can_cast(other.dtype, form.dtype)
        ):
            return form if form.order != other.order else None
    return None


def in_form(form: Form, work: Thunk) -> Any:
    result = work()
    if form_of(result).dtype != form.dtype:
        return result
    if type(result) is Deferred:
        result.form = form
        return result
    reordered = form.allocate()
    reordered[...] = result
    return reordered
