"""Finds the text that a function was compiled from, and compiles a changed one in its place."""

import __future__

import ast
import functools
import inspect
import linecache
import os
import re
import sys
import sysconfig
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from types import CodeType, FunctionType
from typing import Any

from ..core.parsing import statements_in
from . import prompts, syntax
from .nodes import HOOKS, at, changed, children, locate

MAX_FILES = 16

Definition = ast.FunctionDef | ast.Lambda

_STANDARD = sysconfig.get_path("stdlib"), "<frozen"
_START = {"lineno": 1, "col_offset": 0, "end_lineno": 1, "end_col_offset": 0}
# Their fields differ between versions of Python.
_FUNCTION, _CLASS = ast.parse("def _(): ...\nclass _: ...").body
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


def definition_of(function: FunctionType) -> ast.FunctionDef:
    """A function's syntax, as a `def` with no defaults. What that holds is shared, and must not change."""
    code = function.__code__
    located = (_located(code, text) for text in _texts(code, function.__globals__))
    if not (found := next(filter(None, located), None)):
        raise Unreadable("its source is missing, or has changed since it was loaded")
    if unknown := syntax.unknown_in(found):
        raise Unreadable(f"lanefuse does not know its syntax: {unknown}")
    body: Any = found.body
    if isinstance(found, ast.Lambda):
        body = [at(found, ast.Return(body))]
    made = ast.copy_location(new_function(code.co_name, (), body), found)
    made.args = changed(
        found.args, defaults=[], kw_defaults=[None] * len(found.args.kwonlyargs)
    )
    return made


def compiled(
    definition: ast.FunctionDef, like: CodeType, free: Sequence[str]
) -> CodeType:
    """Compiles a definition in the place of some code, with these free variables and one more keyword: the hooks."""
    args = definition.args
    keywords = {
        "kwonlyargs": [*args.kwonlyargs, ast.arg(HOOKS)],
        "kw_defaults": [*args.kw_defaults, None],
    }
    node: Any = changed(definition, args=changed(args, **keywords))
    scopes = re.findall(r"([^.]+)\.(<locals>\.)?", like.co_qualname)
    for name, is_function in reversed(scopes):
        if is_function:
            node, free = new_function(name, free, [node]), ()
        else:
            node = changed(_CLASS, name=name, body=[node])
    if free:
        own = [ast.Global([node.name])] * (node.name not in free)
        node = new_function("", free, [*own, node])
    locate(node, _START)
    return next(x for x in _codes_of([node], *_home(like)) if HOOKS in x.co_varnames)


def new_function(
    name: str, names: Sequence[str], body: list[ast.stmt]
) -> ast.FunctionDef:
    args = ast.arguments([], [*map(ast.arg, names)], None, [], [], None, [])
    return changed(_FUNCTION, name=name, args=args, body=body)  # type: ignore[return-value]


@contextmanager
def readable() -> Iterator[None]:
    try:
        yield
    except (SyntaxError, RecursionError) as error:
        raise Unreadable(f"its source does not compile: {error}") from None


def _home(code: CodeType) -> tuple[str, int]:
    """The file and the flags that some code was compiled with."""
    return code.co_filename, code.co_flags & __future__.annotations.compiler_flag


@functools.lru_cache(MAX_FILES)
def _parsed(text: str, file: str, flags: int) -> tuple[list[ast.stmt], set[CodeType]]:
    """A file's statements, and all its code."""
    statements = statements_in(text, file)
    return statements, set(_codes_of(statements, file, flags))


def _codes_of(body: list[ast.stmt], file: str, flags: int) -> Iterator[CodeType]:
    flags |= ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    return codes_within(
        compile(ast.Module(body, []), file, "exec", flags, dont_inherit=True)
    )


def _first_line(node: Any) -> int:
    return min(x.lineno for x in (node, *getattr(node, "decorator_list", ())))  # type: ignore[no-any-return]


def _may_hold(node: Any, line: int) -> bool:
    if not isinstance(node, ast.stmt):
        return True
    return _first_line(node) <= line <= (node.end_lineno or 0)


def _located(code: CodeType, text: str) -> Definition | None:
    """The code's definition, if this text compiles to that very code."""
    statements, codes = _parsed(text, *_home(code))
    for statement in statements:
        is_around = _may_hold(statement, code.co_firstlineno)
        found = _definition(code, statement) if is_around else None
        # A notebook compiles each statement alone, which gives other bytecode.
        if found and (code in codes or code in _codes_of([statement], *_home(code))):
            return found
    return None


def _texts(code: CodeType, module: dict[str, object]) -> Iterator[str]:
    """The texts that some code may have been compiled from."""
    yield _text(code.co_filename, module)
    for text in prompts.texts(code):
        with suppress(SyntaxError):
            statements_in(text)
            yield text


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
    line, nodes = code.co_firstlineno, list[Any]([statement])
    for node in nodes:
        is_named = isinstance(node, ast.FunctionDef) and node.name == code.co_name
        if is_named and _first_line(node) == line:
            return node  # type: ignore[no-any-return]
        if isinstance(node, ast.Lambda) and code.co_name == "<lambda>":
            found = node if _spans(node.body, code) else found
        nodes += (x for x in children(node) if _may_hold(x, line))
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
