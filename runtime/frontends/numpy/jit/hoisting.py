"""Gives each call that may not be replayable a statement of its own.

A trace begins and ends between statements. So `y = np.exp(a * b) + rng.normal(size=n) * c` becomes

    $t0 = np.exp(a * b)
    $t1 = rng.normal(size=n)
    y = $t0 + $t1 * c

and only the second line need run as written. Everything is evaluated in the order that it was.
"""

import ast
import builtins
import itertools
from collections.abc import Container, Iterator, Mapping, Sequence
from types import ModuleType
from typing import Any

import numpy as np

from ....watching.following import MISSING
from ....watching.nodes import assign, at, changed, load, store, walk
from ....watching.purity import is_trusted_module
from .handlers import is_usually_fused

TEMPORARY = "$t"

_BUILTINS = abs, isinstance, len, range, slice, sum, super
_OPERATIONS = ast.BinOp, ast.UnaryOp, ast.Compare, ast.Call
# These hold their parts, and compute nothing.
_HOLDERS = ast.Tuple, ast.Slice


class Hoister:
    """Rewrites one function's statements. `private` has the variables that no call can rebind."""

    def __init__(
        self,
        scope: Mapping[str, object],
        variables: Container[str],
        private: Container[str],
    ) -> None:
        self._scope, self._variables, self._private = scope, variables, private
        self._numbers = itertools.count()
        self._before: list[ast.stmt] = []
        self._splitting: dict[ast.expr, bool] = {}
        self.temporaries: list[str] = []
        # The reads after which a temporary is to be emptied.
        self.last_reads: set[ast.AST] = set()
        self.originals: dict[ast.stmt, ast.stmt] = {}  # of loops

    def block(self, body: Sequence[ast.stmt]) -> list[ast.stmt]:
        return [at(node, made) for node in body for made in self._statement(node)]

    def resolved(self, node: ast.expr) -> object:
        """What a global name, or an attribute of a module, holds now. It is only a guess of later."""
        match node:
            case ast.Name(name) if name not in self._variables:
                return self._scope.get(name, vars(builtins).get(name, MISSING))
            case ast.Attribute(owner, name):
                module = self.resolved(owner)
                if type(module) is ModuleType:
                    return vars(module).get(name, MISSING)
                if type(module) is np.ufunc:
                    return getattr(module, name, MISSING)
        return MISSING

    def _statement(self, node: ast.stmt) -> list[ast.stmt]:
        match node:
            case ast.Assign() | ast.AugAssign() | ast.Expr() if not _is_orderly(node):
                pass
            case ast.AnnAssign(target, _, ast.expr() as value):
                return self._statement(at(node, ast.Assign([target], value)))
            case ast.Assign(targets, value):
                if all(map(self._is_private, targets)):
                    value = self._hoisted(value, stays=True)
                else:  # the store itself may have to run as written
                    value = self._computed(value)
                return self._after_parts(changed(node, value=value))
            case ast.AugAssign() if self._splits(node.value):
                return self._update(node)
            case ast.Expr(value):
                value = self._hoisted(value, stays=True)
                return self._after_parts(changed(node, value=value))
            case ast.Return(ast.expr() as value):
                return self._after_parts(changed(node, value=self._computed(value)))
            case ast.If(test):
                *before, made = self._after_parts(
                    changed(node, test=self._computed(test))
                )
                return [*before, self._within(made)]
            case ast.For():
                self.originals[made := self._within(node)] = node
                return [made]
            case ast.While(test, body, []):
                leave = ast.If(
                    ast.UnaryOp(ast.Not(), test), [at(test, ast.Break())], []
                )
                leave = at(test, leave)
                endless = changed(node, test=ast.Constant(True), body=[leave, *body])
                self.originals[made := self._within(endless)] = endless
                return [made]
            case ast.While():
                self.originals[made := self._within(node)] = node
                return [made]
            case ast.With() | ast.Try():
                return [self._within(node)]
        return [node]

    def _within(self, node: ast.stmt) -> ast.stmt:
        """A compound statement with its blocks rewritten. Each ends in a `pass`, but an `if`'s."""
        blocks: dict[str, object] = {}
        first = len(self.temporaries)
        for field in "body", "orelse", "finalbody":
            if body := getattr(node, field, None):
                end = [] if isinstance(node, ast.If) else [at(node, ast.Pass())]
                blocks[field] = [*self.block(body), *end]
        if isinstance(node, ast.Try):
            # An exception may have left some full.
            targets: list[ast.expr] = [*map(store, self.temporaries[first:])]
            handlers: list[Any] = [self._within(x) for x in node.handlers]  # type: ignore[arg-type]
            for handler in handlers if targets else ():
                handler.body.insert(
                    0, at(handler, ast.Assign(targets, ast.Constant(None)))
                )
            blocks["handlers"] = handlers
        return changed(node, **blocks)

    def _update(self, node: ast.AugAssign) -> list[ast.stmt]:
        """An augmented assignment, whose old value is read ahead of the hoisted calls."""
        target = node.target
        if self._is_private(target):
            return self._after_parts(changed(node, value=self._hoisted(node.value)))
        parts = {
            field: self._saved(part)
            for field, part in ast.iter_fields(target)
            if isinstance(part, ast.expr)
        }
        copies = {field: _copy(part) for field, part in parts.items()}
        old = self._temporary(changed(target, **copies, ctx=ast.Load()))
        update = changed(node, target=store(old.id), value=self._hoisted(node.value))
        return [*self._after_parts(update), ast.Assign([changed(target, **parts)], old)]

    def _is_private(self, target: ast.expr) -> bool:
        if isinstance(target, ast.Tuple | ast.List):
            return all(map(self._is_private, target.elts))
        return isinstance(target, ast.Name) and target.id in self._private

    def _after_parts(self, node: ast.stmt) -> list[ast.stmt]:
        before, self._before = self._before, []
        return [*before, node]

    def _computed(self, node: ast.expr) -> ast.expr:
        """An expression whose operations are done, for a statement that a trace may end ahead of."""
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            return changed(node, operand=self._computed(node.operand))
        is_chain = isinstance(node, ast.Compare) and node.ops[1:]
        if is_chain or isinstance(
            node, ast.BoolOp | ast.IfExp
        ):  # whose value would be tested twice
            return node
        if any(isinstance(part, _OPERATIONS) for part in walk(node)):
            return self._temporary(
                self._hoisted(node, True) if _is_orderly(node) else node
            )
        return node

    def _hoisted(self, node: ast.expr, stays: bool = False) -> ast.expr:
        """What is left of an expression. If it `stays`, its own call need not move."""
        if not self._splits(node):
            return node
        fields = [*_operands(node)]
        is_split = self._is_split(node)
        last = max(
            (n for n, (*_, x) in enumerate(fields) if self._splits(x)), default=-1
        )
        made = changed(node)
        for name in "args", "elts", "keywords", "comparators":
            if hasattr(made, name):
                setattr(made, name, [*getattr(made, name)])
        if is_split:
            moved = (n for n, (*_, x) in enumerate(fields) if not self._is_fixed(x))
            last = max(moved, default=-1)
        for number, (field, index, part) in enumerate(fields):
            if field == "func" and self._is_steady(part, [x for *_, x in fields[1:]]):
                continue
            if number < last or is_split and field != "func":
                part = self._saved(part)
            elif is_split and isinstance(part, ast.Attribute) and not _is_dotted(part):
                part = changed(part, value=self._saved(part.value))
            else:
                part = self._hoisted(part)
            if index is None:
                setattr(made, field, part)
            elif field == "keywords":
                made.keywords[index] = changed(made.keywords[index], value=part)  # type: ignore[attr-defined]
            else:
                getattr(made, field)[index] = part
        return self._temporary(made) if is_split and not stays else made

    def _is_steady(self, callee: ast.expr, arguments: list[ast.expr]) -> bool:
        """Whether a function may be looked up after its arguments, as a name may that none of them can rebind."""
        calls = (x for x in walk(*arguments) if isinstance(x, ast.Call))
        return isinstance(callee, ast.Name) and not any(map(self._is_split, calls))

    def _is_fixed(self, node: ast.expr) -> bool:
        """Whether an expression runs no code, and has a value that no call can change."""
        match node:
            case ast.Constant() | ast.UnaryOp(_, ast.Constant()):
                return True
            case ast.Name(name):
                return name in self._private
            case ast.Attribute(owner):
                module = self.resolved(owner)
                is_trusted = type(module) is ModuleType and is_trusted_module(
                    module.__name__
                )
                return (is_trusted or type(module) is np.ufunc) and self.resolved(
                    node
                ) is not MISSING
        return False

    def _saved(self, node: ast.expr) -> ast.expr:
        """An expression for the value that this one has now."""
        if isinstance(node, _HOLDERS):
            parts = {
                field: (
                    [*map(self._saved, part)] if field == "elts" else self._saved(part)
                )
                for field, part in ast.iter_fields(node)
                if part and field != "ctx"
            }
            return changed(node, **parts)
        if self._is_fixed(node):
            return node
        return self._temporary(self._hoisted(node, stays=True))

    def _temporary(self, value: ast.expr) -> ast.Name:
        self.temporaries.append(name := f"{TEMPORARY}{next(self._numbers)}")
        self._before.append(at(value, assign(name, value)))
        self.last_reads.add(read := at(value, ast.Name(name, ast.Load())))
        return read

    def _splits(self, node: ast.expr) -> bool:
        """Whether an expression has a part to hoist, that is sure to be evaluated."""
        if node not in self._splitting:
            parts = [self._splits(part) for *_, part in _operands(node)]
            self._splitting[node] = any(parts) or self._is_split(node)
        return self._splitting[node]

    def _is_split(self, node: ast.AST) -> bool:
        if isinstance(node, ast.Subscript):  # of a mask, or of a list by a counter
            key = node.slice
            items = key.elts if isinstance(key, ast.Tuple) else [key]
            return any(isinstance(x, ast.Name | ast.Compare) for x in items)
        if not isinstance(node, ast.Call):
            return False
        function = self.resolved(node.func)
        if function is MISSING and isinstance(node.func, ast.Attribute):
            function = getattr(np.ndarray, node.func.attr, MISSING)
        return not (is_usually_fused(function) or any(function is x for x in _BUILTINS))


def _operands(node: ast.expr) -> Iterator[tuple[str, int | None, ast.expr]]:
    """The parts that are always evaluated, in order, each with its field and its place there."""
    match node:
        case ast.Compare(ops=[_, _, *_]):
            return
        case ast.BinOp() | ast.UnaryOp() | ast.Compare() | ast.Call():
            pass
        case ast.Subscript() | ast.Attribute() | ast.Tuple() | ast.List():
            pass
        case _:
            return
    for field, part in ast.iter_fields(node):
        for index, item in enumerate(part) if type(part) is list else [(None, part)]:
            item = item.value if isinstance(item, ast.keyword) else item
            if isinstance(item, ast.expr):
                yield field, index, item


def _is_dotted(node: ast.expr) -> bool:
    is_attribute = isinstance(node, ast.Attribute) and _is_dotted(node.value)
    return is_attribute or isinstance(node, ast.Name)


def _copy(node: ast.expr) -> ast.expr:
    """Saved parts, read once more."""
    match node:
        case ast.Name(name):
            return load(name)
        case ast.Tuple(items):
            return changed(node, elts=[*map(_copy, items)])
        case ast.Slice(lower, upper, step):
            return ast.Slice(*(part and _copy(part) for part in (lower, upper, step)))
    return node


def _is_orderly(node: ast.AST) -> bool:
    """Whether it binds no name, and goes through no iterable, in the middle of an expression."""
    return not any(
        type(x) in (ast.NamedExpr, ast.Starred) or type(x) is ast.keyword and not x.arg
        for x in walk(node)
    )
