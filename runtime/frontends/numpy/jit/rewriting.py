"""Rewrites a function so that a trace may take over at any statement, and hand back at a later one.

The statements are numbered in order. Each becomes, roughly,

    if $at <= 7 and ($at := $run[7]($cells)) == 7:
        statement

where `$run[7]` gives 7, or else does the work of some statements and gives the number of the next.
It reaches the variables through their cells. A loop also keeps its body as it was written,
which is used once nothing in it is worth replaying.
"""

import ast
import functools
from collections.abc import Sequence
from dataclasses import dataclass
from types import CodeType, FunctionType
from typing import Any

from ....watching.following import MISSING, once_per_code, package_of
from ....watching.nodes import (
    assign,
    at,
    attribute,
    changed,
    hook,
    load,
    map_operands,
    names_in,
    store,
    thunk,
    walk,
)
from ....watching.rewriting import Rewriter
from ....watching.source import compiled, line_of, new_function, readable
from .hoisting import Hoister
from .liveness import live_before
from .scopes import SCOPES, Scope

_SIMPLE = ast.Assign, ast.AugAssign, ast.Expr, ast.Assert
# A loop of only these may be unrolled.
_UNROLLED = *_SIMPLE, ast.If, ast.For, ast.Pass, ast.Break, ast.Continue, ast.Raise
_AT, _CELLS, _RUN, _FOLLOW, _IS_ON = "$at", "$cells", "$run", "$follow", "$on"


@dataclass
class Loop:
    """A loop's body, or the function's."""

    number: int
    first: int
    last: int = 0  # the `pass` that ends it
    # The variables that it binds, and of a `for`, those that hold its item and its iterator.
    bound: frozenset[str] = frozenset()
    target: str | None = None
    iterator: str | None = None
    is_endless: bool = False


@dataclass
class Statement:
    node: ast.stmt
    loops: tuple[Loop, ...]  # the innermost last
    live: frozenset[str]  # before it
    is_sure: bool  # to run in each step of its loop, being in no `if`
    # The statement that runs next, or None if a trace cannot go past this one.
    after: int | None = None
    otherwise: int = 0  # the next if it is an `if` that fails

    @functools.cached_property
    def words(self) -> set[object]:
        """The names, attributes and constants in it. An `if` has only those of its test."""
        nodes = walk(self.node.test if isinstance(self.node, ast.If) else self.node)
        fields = {ast.Name: "id", ast.Attribute: "attr", ast.Constant: "value"}
        return {getattr(x, fields[type(x)]) for x in nodes if type(x) in fields}


class Rewritten:
    """A function's new code, which takes its `Hooks` as a keyword, and its statements."""

    def __init__(self, function: FunctionType) -> None:
        self._original = code = function.__code__
        self._scope = scope = Scope(function)
        definition, variables = scope.definition, scope.variables
        self.private = {*scope.private}
        self._hoister = hoister = Hoister(
            function.__globals__, variables, scope.private
        )
        body = [*hoister.block(definition.body), at(definition, ast.Pass())]
        self._live = live_before(body)
        self.statements: list[Statement] = []
        self.loops = [Loop(0, 0)]
        body = self._block(body, (self.loops[0],), None)
        self.loops[0].last = len(self.statements) - 1
        self.private.update(hoister.temporaries)
        iterators = [loop.iterator for loop in self.loops if loop.iterator]
        # A closure's cells are in the order of their names.
        names = sorted([*variables, *hoister.temporaries, *iterators])
        self.cells = {name: index for index, name in enumerate(names)}
        definition.body = [*scope.declarations, *_prologue(definition, names), *body]
        self.code = compiled(definition, code, code.co_freevars)
        self._watched: dict[int, CodeType] = {}

    def line(self, number: int) -> str:
        return line_of(self._original.co_filename, self.statements[number].node.lineno)

    def watched(self, number: int) -> CodeType:
        """The code of one statement for a trace, with the variables free. An `if` gives its test."""
        if number not in self._watched:
            node = self.statements[number].node
            node = self._hoister.originals.get(node, node)
            if isinstance(node, ast.If):
                truth = ast.IfExp(node.test, ast.Constant(1), ast.Constant(0))
                node = at(node, ast.Return(truth))
            names = sorted(names_in([node]) & self.cells.keys())
            own = [name for name in names if name in self.private]
            rewriter = Rewriter(own, self._scope.declared, self._original.co_qualname)
            with readable():
                body = [*[ast.Nonlocal(own)] * bool(own), *rewriter.block([node])]
                made = new_function(self._original.co_name, (), body)
                ast.copy_location(made, node)
                self._watched[number] = compiled(made, self._original, names)
        return self._watched[number]

    def _block(
        self,
        body: Sequence[ast.stmt],
        loops: tuple[Loop, ...],
        ends: list[Statement] | None,
    ) -> list[ast.stmt]:
        """Numbers and rewrites statements. Those that fall out of an `if`'s block join `ends`."""
        made, falling = [], list[Statement]()
        for node in body:
            number = len(self.statements)
            for earlier in falling:
                _leads_to(earlier, number)
            original = self._hoister.originals.get(node)
            live = self._live[node] | self._scope.always_live
            statement = Statement(node, loops, live, ends is None)
            self.statements.append(statement)
            if isinstance(node, ast.If):
                made.append(self._branch(node, number, falling := []))
            elif isinstance(node, ast.Pass):
                is_end = node is body[-1] and ends is None
                falling = [] if is_end else [statement]
                made.append(node)
            else:
                is_entry = isinstance(node, _SIMPLE) or _can_unroll(original)
                falling = [statement] if is_entry else []
                inner = self._within(node, loops, original)
                made.append(at(node, ast.If(_is_at(number, is_entry), [inner], [])))
        if ends is not None:
            ends += falling
        return made

    def _branch(self, node: ast.If, number: int, ends: list[Statement]) -> ast.stmt:
        """A trace may hand back within either block."""
        statement = self.statements[number]
        statement.after = number + 1
        body = self._block(node.body, statement.loops, ends)
        middle = len(self.statements)
        if node.orelse:
            statement.otherwise = middle
        else:
            ends.append(statement)
        orelse = self._block(node.orelse, statement.loops, ends)
        is_within = ast.Compare(load(_AT), [ast.Lt()], [ast.Constant(middle)])
        as_written = self._inline(node.test, number)
        test = ast.IfExp(_is_at(number, True), as_written, is_within)
        return changed(node, test=test, body=body, orelse=orelse)

    def _within(self, node: Any, loops: tuple[Loop, ...], original: Any) -> ast.stmt:
        number = len(self.statements) - 1
        if isinstance(node, (*_SIMPLE, ast.Return)):
            return self._inline(node, number)  # type: ignore[no-any-return]
        if original:
            return self._loop(node, loops, original)
        if not isinstance(node, ast.With | ast.Try | ast.ExceptHandler):
            return node  # type: ignore[no-any-return]
        made = changed(node, body=self._block(node.body, loops, None))
        if isinstance(made, ast.Try):
            made.handlers = [self._within(x, loops, None) for x in made.handlers]  # type: ignore[misc]
            made.orelse = self._block(made.orelse, loops, None)
            made.finalbody = self._block(made.finalbody, loops, None)
        return made  # type: ignore[return-value]

    def _loop(self, node: Any, loops: tuple[Loop, ...], original: Any) -> ast.stmt:
        number, made = len(self.statements) - 1, changed(node)
        stores = (x for x in walk(node) if isinstance(x, ast.Name))
        bound = names_in(x for x in stores if isinstance(x.ctx, ast.Store))
        self.loops.append(loop := Loop(len(self.loops), number + 1, bound=bound))
        if isinstance(node, ast.While):
            loop.is_endless = not node.orelse
        else:
            made.iter = self._inline(node.iter, number)
            if isinstance(node.target, ast.Name) and node.target.id in self.private:
                loop.target, loop.iterator = node.target.id, f"$i{loop.number}"
                cell = _item(_closure_of([loop.iterator]), 0)
                made.iter = at(node.iter, hook("iterated", cell, made.iter))
        body = self._block(node.body, (*loops, loop), None)
        loop.last = len(self.statements) - 1
        start = assign(_AT, ast.Constant(0))
        made.body = [
            ast.If(_item(load(_IS_ON), loop.number), [start, *body], original.body)
        ]
        made.orelse = self._block(node.orelse, loops, None)
        return made  # type: ignore[no-any-return]

    def _inline(self, root: Any, number: int) -> Any:
        """Code to run as written, but that it empties temporaries, and follows calls."""
        if isinstance(root, (*SCOPES, ast.Constant)):
            return root
        if root in self._hoister.last_reads:
            # The value is then held by the stack alone, as NumPy needs to reuse its memory.
            emptied = ast.NamedExpr(store(root.id), ast.Constant(None))
            return at(root, _item(ast.Tuple([root, emptied], ast.Load()), 0))
        if type(root) is ast.Name:
            return root
        made = map_operands(root, lambda part: self._inline(part, number))
        if type(root) is ast.Call and _may_follow(self._hoister.resolved(root.func)):
            follow = ast.Call(_item(load(_FOLLOW), number), [made.func], [])
            made.func = at(root.func, follow)
        return made


rewritten = once_per_code(Rewritten)


def _prologue(definition: ast.FunctionDef, names: list[str]) -> list[ast.stmt]:
    args = definition.args
    given = *args.posonlyargs, *args.args, *args.kwonlyargs, args.vararg, args.kwarg
    tables = ast.Tuple([*map(store, (_RUN, _FOLLOW, _IS_ON))], ast.Store())
    # A name that is never bound would be a global.
    bound = (name for name in names if name.startswith("$i"))
    made = [
        *(assign(name, ast.Constant(None)) for name in bound),
        assign(_CELLS, _closure_of(names)),
        ast.Assign([tables], hook("enter", *(load(arg.arg) for arg in given if arg))),
        assign(_AT, ast.Constant(0)),
    ]
    return [ast.copy_location(node, definition) for node in made]


def _closure_of(names: list[str]) -> ast.expr:
    return attribute(thunk(ast.Tuple([*map(load, names)], ast.Load())), "__closure__")


def _item(sequence: ast.expr, index: int) -> ast.expr:
    return ast.Subscript(sequence, ast.Constant(index), ast.Load())


def _is_at(number: int, is_entry: bool) -> ast.expr:
    """The test of whether a statement is to run as written, which first lets a trace take over."""
    is_due = ast.Compare(load(_AT), [ast.LtE()], [ast.Constant(number)])
    if not is_entry:
        return is_due
    entry = _item(load(_RUN), number)
    run = ast.NamedExpr(store(_AT), ast.Call(entry, [load(_CELLS)], []))
    is_left = ast.Compare(run, [ast.Eq()], [ast.Constant(number)])
    is_retired = ast.UnaryOp(ast.Not(), entry)
    return ast.BoolOp(ast.And(), [is_due, ast.BoolOp(ast.Or(), [is_retired, is_left])])


def _leads_to(statement: Statement, number: int) -> None:
    if isinstance(statement.node, ast.If):
        statement.otherwise = number
    else:
        statement.after = number


def _may_follow(function: object) -> bool:
    """Whether a callee, as far as it is known now, may be Python of the user's."""
    is_foreign = package_of(function) in ("builtins", "math", "numpy")
    return function is MISSING or not is_foreign


def _can_unroll(loop: ast.stmt | None) -> bool:
    if not isinstance(loop, ast.For):
        return False
    statements = (node for node in walk(loop) if isinstance(node, ast.stmt))
    return all(isinstance(node, _UNROLLED) for node in statements)
