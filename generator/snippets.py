"""Checks a snippet's placeholders and finds its temporaries."""

import re
from collections.abc import Collection, Iterator
from string import Template

from .problems import TextError, suggest
from .schema import Language

TYPE_PLACEHOLDERS = ("F", "I", "B", "N")
RESULT = "out"

# How each language introduces a temporary.
_C_DECLARATION = re.compile(
    r"(?:^|(?<=[;({}]))\s*(?:const +)?\$?(?!else)\w+ +\$\{?(\w+)\}? *=(?!=)",
    re.MULTILINE,
)
_DECLARATION: dict[Language, re.Pattern[str]] = {
    "llvm": re.compile(r"^\s*\$\{?(\w+)\}? *=", re.MULTILINE),
    # Within a `.reg` statement.
    "ptx": re.compile(r"[ ,]\$\{?(\w+)\}? *(?=[,;])"),
    "glsl": _C_DECLARATION,
    "msl": _C_DECLARATION,
}
# GLSL and MSL snippets end in an expression instead.
_ASSIGNS_RESULT = ("llvm", "ptx")

_PLACEHOLDER = re.compile(r"\$\$|\$\{?(\w+)")
# An optional guard, the opcode, and the first operand, which may be a {vector}.
_PTX_DESTINATION = re.compile(
    r"[\s{}]*(?:@\S+\s+)?[a-z]\S*\s+(\{(?:\$\{\w+\}|[^}])*\}|[^,\[]*)"
)


def temporaries(language: Language, code: str, operands: Collection[str]) -> list[str]:
    results = [RESULT] if language in _ASSIGNS_RESULT else []
    declared: list[str] = []
    for match in _declarations(language, code):
        if match[1] in (*operands, *TYPE_PLACEHOLDERS, *declared):
            message = f"'${match[1]}' is already defined"
            raise TextError(match.start(1) - 1, message, "give this value a new name")
        declared.append(match[1])

    known = {*operands, *TYPE_PLACEHOLDERS, *declared, *results}
    used = set()
    for match in Template.pattern.finditer(code):
        name = match["named"] or match["braced"]
        if match["invalid"] is not None:
            raise TextError(match.start(), "a stray '$'", "write $name, or $$ for a $")
        if name and name not in known:
            remedy = suggest(f"${name}", (f"${name}" for name in known))
            raise TextError(match.start(), f"undefined placeholder '${name}'", remedy)
        used.add(name)

    if results and RESULT not in (declared if language == "llvm" else used):
        raise TextError(0, "the snippet never sets $out", "assign its result to $out")
    if language == "llvm" and "%" in code:
        message = "a %name would clash when the op is used twice"
        raise TextError(code.index("%"), message, "write $name instead")
    _check_order(language, code, {*declared, *results})
    return [name for name in declared if name not in results]


def _declarations(language: Language, code: str) -> Iterator[re.Match[str]]:
    for scope in re.finditer(r"\.reg\b[^;]*;" if language == "ptx" else "(?s).+", code):
        yield from _DECLARATION[language].finditer(code, *scope.span())


def _check_order(language: Language, code: str, variables: Collection[str]) -> None:
    comment = r";.*" if language == "llvm" else r"//.*|/\*[\s\S]*?\*/"
    code = re.sub(comment, lambda match: " " * len(match[0]), code)
    declared_at = {m[1]: m.start(1) for m in _declarations(language, code)}
    unset = set(variables)
    for statement, destination in _statements(language, code):
        written = set()
        for match in _PLACEHOLDER.finditer(code, statement.start, statement.stop):
            name, offset = match[1], match.start(1)
            if name not in unset:
                continue
            if offset not in destination or offset < declared_at.get(name, 0):
                message = f"'${name}' is used before it is defined"
                remedy = "define it, and give it a value, in an earlier statement"
                raise TextError(match.start(), message, remedy)
            written.add(name)
        unset -= written


def _statements(language: Language, code: str) -> Iterator[tuple[range, range]]:
    """The extent of each statement, and of the part that names what it writes."""
    if language == "ptx":
        for statement in re.finditer(r"[^;]+", code):
            # `.reg` gives a register no value.
            if not re.match(r"[\s{}]*\.reg\b", statement[0]):
                first = _PTX_DESTINATION.match(code, *statement.span())
                yield range(*statement.span()), range(*first.span(1) if first else [0])
        return
    start, destination = 0, range(0)
    for match in _DECLARATION[language].finditer(code):
        yield range(start, match.start()), destination
        start, destination = match.start(), range(*match.span(1))
        if language != "llvm":
            end = code.find(";", start) + 1 or match.end()
            yield range(start, end), destination
            start = end
    yield range(start, len(code)), destination
