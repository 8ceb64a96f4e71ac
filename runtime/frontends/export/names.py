"""Users' names and text, made safe for C and C++."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import product

from ...backends.packaging.contract import COMPANIONS
from ...core.system import c_library

_NAME = re.compile(r"[A-Za-z]\w{0,99}", re.ASCII)
_KEYWORDS = """
    alignas alignof and and_eq asm auto bitand bitor bool break case catch char class compl concept
    const const_cast consteval constexpr constinit continue decltype default delete do double
    dynamic_cast else enum explicit export extern false float for friend goto if inline int long
    mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public
    register reinterpret_cast requires restrict return short signed sizeof static static_assert
    static_cast struct switch template this thread_local throw true try typedef typeid typename
    typeof union unsigned using virtual void volatile wchar_t while xor xor_eq
"""
_MACROS = "I NULL EOF NAN INFINITY complex errno i386 linux stderr stdin stdout unix"
_TAKEN = {*_KEYWORDS.split(), *_MACROS.split(), "DLTensor", "int64_t", "int32_t"}
# The parameters that come before a function's own.
_LEADING = {"options", "kernels", "stream", "commands", "encoder"}
# A package's header and library would hide these.
_SYSTEMS = """
    assert c ctype cuda dl dlpack endian features fenv gcc inttypes limits locale m main math memory
    pthread sched setjmp stdarg stdbool stddef stdint stdio stdlib string strings threads unistd wchar
"""


def check_name(name: object) -> str:
    """Raises unless C can take this name for a package or a function."""
    if not isinstance(name, str) or not _NAME.fullmatch(name):
        raise ValueError(
            f"export: {name!r} is no name for C; give one of ASCII letters, digits and _ that starts with a letter"
        )
    is_taken = name in _TAKEN or name in _SYSTEMS.split() or hasattr(c_library(), name)
    if is_taken or name.lower().startswith(("lanefuse", "lf_")):
        raise ValueError(
            f"export: C already has a use for the name {name!r}; give another"
        )
    return name


def check_distinct(package: str, functions: Sequence[str], has_weights: bool) -> None:
    """Raises if any two names clash, counting all that the package derives from them."""
    gpus = "", "_cuda", "_vulkan", "_metal"
    endings = ["_error", "_release", "_open", "_close", "_check", "_kernels"]
    endings += ["_load", "_unload"] * has_weights
    counts = Counter(map("".join, product([package], gpus, endings)))
    counts.update(map("".join, product(functions, gpus, COMPANIONS)))
    if twice := [name for name, count in counts.items() if count > 1]:
        raise ValueError(
            f"export: two things in the package would be named {min(twice)}; give one another name"
        )


def identifiers(labels: Iterable[str]) -> list[str]:
    """A distinct C identifier for each label."""
    made: dict[str, None] = {}
    for label in labels:
        name = "_".join(re.findall(r"[A-Za-z0-9]+", label))
        name = name if name[:1].isalpha() else f"argument{'_' * bool(name)}{name}"
        while name in made or name in _TAKEN | _LEADING:
            name += "0" if name.endswith("_") else "_"
        made[name] = None
    return [*made]


def printable(text: str) -> str:
    """The text on one line, with nothing that an editor or a compiler would take for more than text."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def comment(lines: Iterable[str]) -> str:
    # Each line starts with a space, so a backslash before it joins nothing.
    delimiter_or_trigraph = re.compile(r"\*(?=/)|/(?=\*)|\?(?=\?)")
    safe = (delimiter_or_trigraph.sub(r"\g<0> ", printable(line)) for line in lines)
    return "\n".join(["/*", *(f" * {line}".rstrip() for line in safe), " */"])
