"""Complex arithmetic by NumPy's own formulas, which `jit` follows at the edges of the range too."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from lanefuse.generated import link

from .. import translations


def as_numpy(ufunc: np.ufunc, ours: Callable[..., Any]) -> Callable[..., Any]:
    """The function for a ufunc's operands, once they have the types of its loop."""
    alias = translations.alias_of(ufunc)
    if not alias or "numpy" not in (op := alias[0]).formulas:
        return ours
    theirs = replace(op, formulas={**op.formulas, "complex": op.formulas["numpy"]})

    def function(*operands: Any) -> Any:
        dtypes = [getattr(operand, "dtype", None) for operand in operands]
        if any(dtype and dtype.kind == "complex" for dtype in dtypes):
            return link.apply(theirs, operands, (), None)
        return ours(*operands)

    return function
