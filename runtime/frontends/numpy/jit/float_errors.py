"""Whether a floating-point error would do more than warn. A kernel reports none."""

import warnings
from types import FunctionType

import numpy as np

from ....watching.source import is_library

_QUIET = {"ignore", "warn"}
# From Python 3.14, a context may have filters of its own.
_filters = getattr(warnings, "_get_filters", lambda: warnings.filters)
# What `np.geterr` reads, which takes twenty times as long.
_error_state = np._core.umath._extobj_contextvar.get  # type: ignore[attr-defined]
# Every replay asks, so the last answer is kept with the settings that gave it.
_last: tuple[tuple[object, ...], str | None] = (), None


def strict_setting() -> str | None:
    """The setting that would turn an error into more than a warning, if there is one."""
    global _last
    settings = _error_state(), warnings.showwarning, warnings.defaultaction, _filters()  # type: ignore[attr-defined]
    if (last := _last)[0] != settings:
        last = _last = (*settings[:-1], [*_filters()]), _strict_setting()
    return last[1]


def _strict_setting() -> str | None:
    if not _QUIET.issuperset(np.geterr().values()):
        return "np.errstate asks for more than a warning"
    show = warnings.showwarning
    is_users = type(show) is not FunctionType or not is_library(show.__code__)
    for action, message, category, module, line in _filters():
        # NumPy's other warnings about arithmetic are of this one's base, RuntimeWarning.
        if issubclass(np.exceptions.ComplexWarning, category):
            if action == "error":
                return "a filter turns RuntimeWarning into an error"
            if issubclass(RuntimeWarning, category) and not (message or module or line):
                break
    else:
        action = warnings.defaultaction  # type: ignore[attr-defined]
    if action == "error":
        return "the default action turns RuntimeWarning into an error"
    if is_users and action != "ignore":
        return "warnings.showwarning is the program's own, and may raise"
    return None
