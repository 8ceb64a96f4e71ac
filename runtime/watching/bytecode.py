"""How a function's bytecode uses each of its names."""

import dis
import functools
import itertools
from collections.abc import Iterator
from types import CodeType
from typing import NamedTuple

from .following import MAX_FUNCTIONS
from .source import codes_within

_LOOKUPS = "LOAD_ATTR", "LOAD_METHOD"
# These builtins reach locals without naming them.
_READ_LOCALS = {"super", "locals", "vars", "eval", "exec"}


class Use:
    """What a function does with a name, or with an attribute of one."""

    def __init__(self, is_whole: bool = False) -> None:
        self.attributes: dict[str, Use] = {}
        self.is_whole = is_whole  # whether anything is done with the value itself
        self.is_only_called = not is_whole


class Uses(NamedTuple):
    of_globals: dict[str, Use]
    of_variables: dict[str | None, Use]  # its parameters, locals and free variables
    needs_globals: bool  # whether only its module's own dict will do
    reaches_out: bool  # whether it gets or sets anything by a way that has no name


@functools.lru_cache(MAX_FUNCTIONS)
def uses_in(code: CodeType) -> Uses:
    of_globals: dict[str, Use] = {}
    of_variables: dict[str | None, Use] = {}
    operations, rebound = set[str](), set[str]()
    use, is_called = None, False
    for instruction, following in itertools.pairwise([*_instructions(code), None]):
        assert instruction
        operation, name = instruction.opname, instruction.argval
        if operation == "COPY" and following and following.opname == "LOAD_ATTR":
            continue  # as in `a.b += 1`
        operations.add(operation)
        if use and operation in (*_LOOKUPS, "STORE_ATTR"):
            use.is_only_called = False
        if use and operation in _LOOKUPS:
            use = use.attributes.setdefault(name, Use())
            is_called = _is_callee(instruction)
            continue
        if use and operation != "STORE_ATTR":
            use.is_whole = True
            use.is_only_called &= is_called
        use, is_called = None, False
        if operation == "LOAD_GLOBAL":
            use, is_called = of_globals.setdefault(name, Use()), _is_callee(instruction)
        elif "LOAD_FAST" in operation or operation == "LOAD_DEREF":
            # From Python 3.13, one instruction may name two variables.
            *first, last = name if type(name) is tuple else (name,)
            of_variables |= dict.fromkeys(first, Use(is_whole=True))
            use = of_variables.setdefault(last, Use())
        elif operation in ("STORE_DEREF", "DELETE_DEREF"):
            rebound.add(name)
    if of_globals.keys() & _READ_LOCALS:
        of_variables.clear()
    needs_globals = bool(
        operations & {"STORE_GLOBAL", "DELETE_GLOBAL"}
        or of_globals.keys() & {"globals", "eval", "exec"}
    )
    reaches_out = (
        needs_globals
        or "super" in of_globals
        or bool(operations & {"IMPORT_NAME", "LOAD_BUILD_CLASS"})
        or not rebound.isdisjoint(code.co_freevars)
    )
    return Uses(of_globals, of_variables, needs_globals, reaches_out)


def _is_callee(instruction: dis.Instruction) -> bool:
    """Whether a load also pushes the NULL, or the `self`, that a call takes."""
    return instruction.opname == "LOAD_METHOD" or " + " in instruction.argrepr


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    """The code's instructions, and those of the functions and comprehensions within it."""
    for inner in codes_within(code):
        for instruction in dis.get_instructions(inner):
            if instruction.opname != "EXTENDED_ARG":
                yield instruction
