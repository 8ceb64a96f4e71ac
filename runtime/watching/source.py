"""Finds the text that a function was compiled from, and compiles a changed one in its place."""

import __future__

import ast
import bisect
import functools
import inspect
import linecache
import os
import sys
import sysconfig
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import CodeType

from ..core.parsing import statements_in
from .nodes import locate, walk

MAX_FILES = 16

Definition = ast.FunctionDef | ast.Lambda

_STANDARD = sysconfig.get_path("stdlib"), "<frozen"
_START = {"lineno": 1, "col_offset": 0, "end_lineno": 1, "end_col_offset": 0}
_INSTALLED = {"site-packages", "dist-packages"}


class Unreadable(Exception):
    """Raised, with the reason, for a function whose source cannot be rewritten."""


def is_library(code: CodeType) -> bool:
    """Whether the code came with Python or was installed, as against the user's own."""
    return code.co_filename.startswith(_STANDARD) or _is_installed(code)


def is_standard(code: CodeType) -> bool:
    """Whether the code came with Python."""
    return code.co_filename.startswith(_STANDARD) and not _is_installed(code)


def _is_installed(code: CodeType) -> bool:
    return not _INSTALLED.isdisjoint(code.co_filename.split(os.sep))


def users_line(function: object, outermost: CodeType) -> str:
    """Where the user's code is, within a call of `outermost`, or else where this function starts."""
    frames = [frame for frame, _ in traceback.walk_stack(inspect.currentframe())]
    codes = [frame.f_code for frame in frames]
    for frame in frames[: codes.index(outermost)] if outermost in codes else ():
        is_ours = str(frame.f_globals.get("__name__")).startswith("lanefuse.")
        if not (is_ours or is_library(frame.f_code)):
            return line_of(frame.f_code.co_filename, frame.f_lineno)
    code = getattr(inspect.unwrap(function), "__code__", None)  # type: ignore[arg-type]
    return line_of(code.co_filename, code.co_firstlineno) if code else "the call"


def line_of(file: str, number: int) -> str:
    return f"{file.removeprefix(os.getcwd() + os.sep)}:{number}"


def recompiled(
    code: CodeType, module: dict[str, object], change: Callable[[Definition], None]
) -> Iterator[CodeType]:
    """Recompiles the top-level statement that holds the code, with its definition changed."""
    statement, definition = located(code, module)
    _prune(statement, definition.lineno)
    with readable():
        change(definition)
        return compiled_like(code, [statement])


def compiled_like(code: CodeType, body: list[ast.stmt]) -> Iterator[CodeType]:
    """All the code of some statements, as if they were in the same file as this."""
    return _compiled(body, code.co_filename, _flags_of(code))


@contextmanager
def readable() -> Iterator[None]:
    try:
        yield
    except (SyntaxError, RecursionError) as error:
        raise Unreadable(f"its source does not compile: {error}") from None


def _flags_of(code: CodeType) -> int:
    return code.co_flags & __future__.annotations.compiler_flag


def located(code: CodeType, module: dict[str, object]) -> tuple[ast.stmt, Definition]:
    """The top-level statement that holds the code, and its definition within that."""
    file, flags, text = (
        code.co_filename,
        _flags_of(code),
        _text(code.co_filename, module),
    )
    with readable():
        ends, codes = _index(text, file, flags)
        at = bisect.bisect_left(ends, code.co_firstlineno)
        start, stop = [0, *ends][at], [*ends, 0][at]
        lines = text.split("\n")[start:stop]
        for statement in statements_in("\n" * start + "\n".join(lines), file):
            definition = _definition(code, statement)
            # A notebook compiles each statement alone, which gives other bytecode.
            if definition and (
                code in codes or code in _compiled([statement], file, flags)
            ):
                return statement, definition
    raise Unreadable("its source is missing, or has changed since it was loaded")


@functools.lru_cache(MAX_FILES)
def _index(text: str, file: str, flags: int) -> tuple[list[int], set[CodeType]]:
    """The last line of each top-level statement, and all the file's code."""
    statements = statements_in(text, file)
    ends = [statement.end_lineno or 0 for statement in statements]
    return ends, set(_codes_of(ast.Module(statements, []), file, flags))


def _prune(statement: ast.stmt, line: int) -> None:
    """Drops the members of a class that lie on other lines, which are slow to compile."""
    if isinstance(statement, ast.ClassDef):
        members = statement.body
        kept = [
            node for node in members if node.lineno <= line <= (node.end_lineno or 0)
        ]
        statement.body = kept or members


def _compiled(body: list[ast.stmt], file: str, flags: int) -> Iterator[CodeType]:
    locate(tree := ast.Module(body, []), _START)
    return _codes_of(tree, file, flags)


def _codes_of(tree: ast.Module, file: str, flags: int) -> Iterator[CodeType]:
    flags |= ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    return codes_within(compile(tree, file, "exec", flags, dont_inherit=True))


def _text(filename: str, module: dict[str, object]) -> str:
    if filename == "<string>" and sys.argv[:1] == ["-c"]:
        return sys.orig_argv[-len(sys.argv)]
    if filename.startswith("<frozen"):
        filename = str(module.get("__file__", filename))
    linecache.checkcache(filename)
    return "".join(linecache.getlines(filename, module))


def _definition(code: CodeType, statement: ast.stmt) -> Definition | None:
    """The code's definition. Among lambdas, that is the innermost that spans the code."""
    found: Definition | None = None
    for node in walk(statement):
        if isinstance(node, ast.FunctionDef):
            line = min([node.lineno, *(call.lineno for call in node.decorator_list)])
            if (node.name, line) == (code.co_name, code.co_firstlineno):
                return node
        elif isinstance(node, ast.Lambda) and code.co_name == "<lambda>":
            found = node if _spans(node.body, code) else found
    return found


def _spans(node: ast.expr, code: CodeType) -> bool:
    start, end = (node.lineno, node.col_offset), (node.end_lineno, node.end_col_offset)
    places = [place for place in code.co_positions() if place[3]]
    return bool(places) and all(
        start <= (line, column) and (end_line, end_column) <= end
        for line, end_line, column, end_column in places
    )


def codes_within(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_within(constant)
