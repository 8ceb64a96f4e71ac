"""The ops as functions. Private names here leave every public one free for an op."""

# ruff: noqa: F401
from typing import Any as _Any
from typing import Generic as _Generic
from typing import Literal as _Literal
from typing import NamedTuple as _NamedTuple
from typing import TypeVar as _TypeVar
from typing import cast as _cast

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

_A = _TypeVar("_A", bound=_link.Array)
_Number = _link.Number
_Operand = _link.Array | _link.Number
_DTypeLike = object
_Axes = _link.Axes
_Flag = _link.Flag
% for name, fields in views.result_tuples(catalog).items():


class ${name}(_NamedTuple, _Generic[_A]):
% for field in fields:
    ${field}: _A
% endfor
% endfor
% for function in functions:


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
