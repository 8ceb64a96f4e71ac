"""The ops as functions. No other name here is public and lower-case, so an op may have any."""

# ruff: noqa: F401, I001
# mypy: disable-error-code="misc, overload-overlap"
from __future__ import annotations as _annotations

from typing import Any as _Any
from typing import Generic as _Generic
from typing import Literal
from typing import NamedTuple as _NamedTuple
from typing import TypeVar as _TypeVar
from typing import cast as _cast
from typing import overload as _overload

import numpy as _np
from numpy.typing import NDArray

% if is_library:
from . import link as _link
from . import ops as _ops
from . import packages as _packages
% else:
from lanefuse.generated import link as _link
from lanefuse.generated import packages as _packages

from . import ops as _ops
% endif

__all__ = ${repr([function.name for function in functions])}

# An array of any library. A result is of the same library.
ArrayT = _TypeVar("ArrayT", bound=_link.Array)
NumPyT = _TypeVar("NumPyT", bound=NDArray[_Any])
Number = _link.Number
Operand = _link.Array | _link.Number
DTypeLike = object
Axes = _link.Axes
Flag = _link.Flag
% for at in range(max(map(len, result_tuples.values()), default=0)):
_T${at} = _TypeVar("_T${at}")
% endfor
% for name, fields in result_tuples.items():


class ${name}(_NamedTuple, _Generic[${", ".join(f"_T{at}" for at in range(len(fields)))}]):
% for field in fields:
    ${field}: _T${loop.index}
% endfor
% endfor
% for function in functions:


% if function.returns_in_numpy:
@_overload
def ${function.name}(${function.parameters_in_numpy}) -> ${function.returns_in_numpy}: ...
@_overload
def ${function.name}(${function.parameters}) -> ${function.returns}: ...
% endif
def ${function.name}(${function.parameters}) -> ${function.returns}:
    ${function.docstring}
    _result: ${function.returns} = ${function.call}
    return _result
% endfor


_packages.add_aliases({
% for alias, definition in views.aliases(catalog).items():
    ${repr(alias)}: (_ops.${definition.constant}, ${definition.name}),
% endfor
})
