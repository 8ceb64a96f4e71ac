"""The first thing that a user's generated package runs.

Such packages are stored, so all that they import from `lanefuse.generated` stays for good.
"""

import sys
from collections.abc import Callable, Mapping
from typing import Any

from . import FORMAT_VERSION, link
from .model import Op

Alias = tuple[Op, Callable[..., Any]]
# From a library and its name for a function, to the op and the function that stand for it.
ALIASES: dict[tuple[str, str], Alias] = {}


def add_aliases(aliases: Mapping[tuple[str, str], Alias]) -> None:
    """Registers a package's aliases. The last import wins, but for those that a built-in keeps."""
    for (library, name), alias in aliases.items():
        owner, _ = ALIASES.setdefault((library, name), alias)
        if owner.package != __package__ or library in owner.overridable:
            ALIASES[library, name] = alias


def open_package(name: str, format_version: int) -> None:
    if format_version > FORMAT_VERSION:
        raise ImportError(
            f"{name} has format {format_version}, and this lanefuse reads up to {FORMAT_VERSION}; "
            "upgrade lanefuse, or generate the package again"
        )
    # So that reloading the package reloads all of it.
    for part in ${repr(parts)}:
        sys.modules.pop(f"{name}.{part}", None)
        vars(sys.modules[name]).pop(part, None)
    link.add_package(name)
