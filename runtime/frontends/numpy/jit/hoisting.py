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
from collections.abc import Container, Mapping, Sequence
from types import ModuleType
from typing import Any

import numpy as np

from ....watching.following import MISSING
from ....watching.nodes import assign, at, changed, load, map_operands, store, walk
from ....watching.purity import is_trusted_module
from .handlers import is_usually_fused

TEMPORARY = "$t"

_BUILTINS = abs, isinstance, len, range, slice, sum, super
_OPERATIONS = ast.BinOp, ast.UnaryOp, ast.Compare, ast.Call
# These evaluate all their operands, unless a comparison is a chain.
_STRICT = *_OPERATIONS, ast.Subscript, ast.Attribute, ast.Tuple, ast.List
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
                node = changed(node, test=self._computed(test))
                *before, made = self._after_parts(node)
                return [*before, self._within(made)]
            case ast.While(test, body, []):
                leave = ast.If(
                    ast.UnaryOp(ast.Not(), test), [at(test, ast.Break())], []
                )
                body = [at(test, leave), *body]
                return [self._loop(changed(node, test=ast.Constant(True), body=body))]
            case ast.For() | ast.While():
                return [self._loop(node)]
            case ast.With() | ast.Try():
                return [self._within(node)]
        return [node]

    def _loop(self, node: ast.stmt) -> ast.stmt:
        self.originals[made := self._within(node)] = node
        return made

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
                emptying = ast.Assign(targets, ast.Constant(None))
                handler.body.insert(0, at(handler, emptying))
            blocks["handlers"] = handlers
        return changed(node, **blocks)

    def _update(self, node: ast.AugAssign) -> list[ast.stmt]:
        """An augmented assignment, whose old value is read ahead of the hoisted calls."""
        target = node.target
        if self._is_private(target):
            return self._after_parts(changed(node, value=self._hoisted(node.value)))
        target = map_operands(target, self._saved)
        old = self._temporary(changed(map_operands(target, _copy), ctx=ast.Load()))
        update = changed(node, target=store(old.id), value=self._hoisted(node.value))
        return [*self._after_parts(update), ast.Assign([target], old)]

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
        if _is_chain(node) or isinstance(node, ast.BoolOp | ast.IfExp):
            return node  # whose value would be tested twice
        if not any(isinstance(part, _OPERATIONS) for part in walk(node)):
            return node
        return self._temporary(self._hoisted(node, True) if _is_orderly(node) else node)

    def _hoisted(self, node: ast.expr, stays: bool = False) -> ast.expr:
        """What is left of an expression. If it `stays`, its own call need not move."""
        if not self._splits(node):
            return node
        operands, is_split = _operands(node), self._is_split(node)
        callee = node.func if isinstance(node, ast.Call) else None
        moves = (
            not self._is_fixed(x) if is_split else self._splits(x) for x in operands
        )
        # What comes ahead of an operand that moves must be evaluated ahead of it still.
        last = max(itertools.compress(itertools.count(), moves), default=0)

        def remainder(part: ast.expr) -> ast.expr:
            if part is callee and self._is_steady(part, operands[1:]):
                return part
            if part in operands[:last] or is_split and part is not callee:
                return self._saved(part)
            if is_split and isinstance(part, ast.Attribute) and not _is_dotted(part):
                return map_operands(part, self._saved)
            return self._hoisted(part)

        made = map_operands(node, remainder)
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
            case ast.Attribute(owner) if self.resolved(node) is not MISSING:
                # Only a module's or a ufunc's attribute resolves.
                module = self.resolved(owner)
                return type(module) is not ModuleType or is_trusted_module(
                    module.__name__
                )
        return False

    def _saved(self, node: ast.expr) -> ast.expr:
        """An expression for the value that this one has now."""
        if isinstance(node, _HOLDERS):
            return map_operands(node, self._saved)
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
            parts = [*map(self._splits, _operands(node))]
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


def _operands(node: ast.expr) -> list[ast.expr]:
    """The parts that are always evaluated, in order."""
    if _is_chain(node) or not isinstance(node, _STRICT):
        return []
    parts = (
        x.value if type(x) is ast.keyword else x for x in ast.iter_child_nodes(node)
    )
    return [part for part in parts if isinstance(part, ast.expr)]


def _is_chain(node: ast.expr) -> bool:
    return isinstance(node, ast.Compare) and len(node.ops) > 1


def _is_dotted(node: ast.expr) -> bool:
    is_attribute = isinstance(node, ast.Attribute) and _is_dotted(node.value)
    return is_attribute or isinstance(node, ast.Name)


def _copy(node: ast.expr) -> ast.expr:
    """Saved parts, read once more."""
    return load(node.id) if isinstance(node, ast.Name) else map_operands(node, _copy)


def _is_orderly(node: ast.AST) -> bool:
    """Whether it binds no name, and goes through no iterable, in the middle of an expression."""
    return not any(
        type(x) in (ast.NamedExpr, ast.Starred) or type(x) is ast.keyword and not x.arg
        for x in walk(node)
    )
