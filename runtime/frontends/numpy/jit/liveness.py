"""Finds the variables that are *live* at each statement: those whose values may yet be read.

An array that no live variable holds need never reach memory.
"""

import ast
import functools
from collections.abc import Sequence
from typing import NamedTuple

from ....watching.nodes import names_in, walk

_Names = frozenset[str]
_NONE: _Names = frozenset()


class _Exits(NamedTuple):
    """The names that are live after each way of leaving a statement early."""

    broken: _Names = _NONE
    continued: _Names = _NONE
    raised: _Names = _NONE


def live_before(body: Sequence[ast.AST]) -> dict[ast.AST, _Names]:
    analysis = _Analysis()
    analysis.block(body, _NONE, _Exits())
    return analysis.live


class _Analysis:
    """Each method goes backwards: from the names live after a node, to those before it."""

    def __init__(self) -> None:
        self.live: dict[ast.AST, _Names] = {}
        self._reads_in = functools.cache(reads_in)  # a loop's body is met many times

    def block(self, body: Sequence[ast.AST], live: _Names, exits: _Exits) -> _Names:
        for node in reversed(body):
            live = self._statement(node, live | exits.raised, exits) | exits.raised
            self.live[node] = live
        return live

    def _statement(self, node: ast.AST, live: _Names, exits: _Exits) -> _Names:
        match node:
            case ast.Assign(targets):
                return live - _bound(targets) | self._reads_in(node)
            case ast.Return() | ast.Raise():
                return reads_in(node)
            case ast.Expr() | ast.Pass():
                return live | self._reads_in(node)
            case ast.Break():
                return exits.broken
            case ast.Continue():
                return exits.continued
            case ast.If(test, body, orelse):
                either = self.block(body, live, exits) | self.block(orelse, live, exits)
                return either | names_in([test])
            case ast.For(target, iterable):
                return self._loop(node, target, live, exits) | names_in([iterable])
            case ast.While(test):
                return self._loop(node, test, live, exits)
            case ast.With(items, body):
                inside = exits._replace(raised=live | exits.raised)
                return self.block(body, live, inside) | names_in(items)
            case ast.Try(body, handlers, orelse, finalbody):
                later = live.union(*exits, names_in([*handlers, *finalbody]))
                inside = _Exits(later, later, later)
                for block in finalbody, *(handler.body for handler in handlers):
                    self.block(block, later, inside)
                return self.block([*body, *orelse], later, inside)
            case ast.AugAssign(target):
                return live | self._reads_in(node) | _bound([target])
        return live.union(*exits, names_in([node]))

    def _loop(
        self, loop: ast.For | ast.While, head: ast.expr, live: _Names, exits: _Exits
    ) -> _Names:
        top = self.block(loop.orelse, live, exits) | reads_in(head)
        bound = _bound([head]) if isinstance(loop, ast.For) else _NONE
        for _ in range(2):  # the first finds what one iteration leaves for the next
            top |= self.block(loop.body, top, _Exits(live, top, exits.raised)) - bound
        return top


def reads_in(root: ast.AST) -> _Names:
    names = (node for node in walk(root) if type(node) is ast.Name)
    return frozenset([node.id for node in names if type(node.ctx) is ast.Load])


def _bound(targets: Sequence[ast.expr]) -> _Names:
    """The names that an assignment to these targets is sure to bind."""
    names = names_in(target for target in targets if isinstance(target, ast.Name))
    return names.union(*(_bound(x.elts) for x in targets if isinstance(x, ast.Tuple)))
