"""The locals of rewritten functions, and the code that looks at them."""

import functools
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any, NoReturn

from ....watching.following import contents_of

# These look at their caller's locals. numexpr and pandas do.
_INSPECTORS = {
    "locals", "vars", "dir", "eval", "exec", "breakpoint", "set_trace",
    "_getframe", "currentframe", "evaluate", "query",
}  # fmt: skip


class Dropped:
    """What a local holds once nothing can read it, in place of a value that was never computed."""

    def __array__(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError(
            "jit dropped this local after the last line that names it. "
            "Pass it as an argument, instead of looking it up in the function's frame"
        )

    def __repr__(self) -> str:
        return "<array that jit dropped after its last use>"


DROPPED = Dropped()


def inspectors_in(function: FunctionType) -> set[str]:
    """The functions that a function names, by any alias, and that would look at its locals."""
    names = function.__code__.co_names
    values = [function.__globals__.get(name) for name in names]
    values += function.__defaults__ or ()
    values += (function.__kwdefaults__ or {}).values()
    values += map(contents_of, function.__closure__ or ())
    modules = [vars(value) for value in values if type(value) is ModuleType]
    values += (module.get(name) for module in modules for name in names)
    return _INSPECTORS.intersection(names).union(*map(_as_inspector, values))


def _as_inspector(value: Any) -> list[str]:
    while type(value) in (functools.partial, MethodType):
        value = value.__func__ if type(value) is MethodType else value.func
    if type(value) not in (FunctionType, BuiltinFunctionType):
        return []
    looks = type(value) is FunctionType and "f_locals" in value.__code__.co_names
    return [value.__name__] if looks or value.__name__ in _INSPECTORS else []
