"""A package's C header."""

import re
from collections.abc import Sequence
from pathlib import Path

from .contract import FAILURE_BITS, FORMAT, Contents, Failure, Prototype, Role, rendered

_HERE = Path(__file__).parent
_LINE = 100


def declarations(
    prototype: Prototype, suffix: str, leading: Sequence[str], options: str
) -> dict[str, str]:
    """Declares the function and its companions. Those that launch start with `leading`."""
    own = [kind + parameter for kind, parameter in prototype.parameters]
    with_options = [*leading, f"const {options} *options"]
    description = "int64_t index", "const char **name", "DLTensor *tensor"

    def declared(ending: str, parameters: Sequence[str]) -> str:
        start = f"int32_t {prototype.name}{suffix}{ending}("
        if len(line := start + ", ".join(parameters) + ")") < _LINE:
            return line
        return start + ",".join(f"\n    {parameter}" for parameter in parameters) + ")"

    return {
        "plain": declared("", [*leading, *own]),
        "with_options": declared("_with", with_options + own),
        "packed": declared("_packed", [*with_options, "const void *const *arguments"]),
        "shapes": declared("_shapes", own),
        "describe": declared("_describe", description),
    }


def header(
    contents: Contents, suffix: str, own: str, leading: Sequence[str], options: str
) -> bytes:
    """Returns the header, in which `own` declares what only this backend has."""

    def function(prototype: Prototype) -> str:
        declared = declarations(prototype, suffix, leading, options)
        return rendered(_HERE / "function.h", comment=prototype.comment, **declared)

    failures = [f"  LANEFUSE_{kind.name} = {kind.value}" for kind in Failure]
    # The shared part may come from an earlier package's header, so it cannot grow.
    shared, later = failures[: Failure.DRIVER_ERROR], failures[Failure.DRIVER_ERROR :]
    macros = (f"#define {line.strip().replace(' =', '')}\n" for line in later)
    return rendered(
        _HERE / "header.h",
        guard=f"LANEFUSE_{contents.name}{suffix}_H",
        tensor=_tensor_types(),
        format=FORMAT,
        package=contents.name + suffix,
        failure_mask=(1 << FAILURE_BITS) - 1,
        failures=",\n".join(shared),
        roles=", ".join(f"LANEFUSE_{role.name} = {role.value}" for role in Role),
        own="".join([*macros, "\n", own]),
        functions="\n".join(map(function, contents.prototypes)),
    ).encode()


def _tensor_types() -> str:
    path = _HERE / "tensor.h"
    names = dict.fromkeys(re.findall(r"\bkDL\w+|(?<=} )DL\w+", path.read_text()))
    macros = (f"#define {name} LANEFUSE_DLPACK({name})" for name in names)
    return rendered(path, renamings="\n".join(macros))
