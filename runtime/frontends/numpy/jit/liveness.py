"""Finds the reads of a local after which nothing can read its value again.

A lazy array that no name holds need never reach memory.
"""

import ast
from collections.abc import Iterable, Sequence
from typing import NamedTuple

_Names = frozenset[str]
_NONE: _Names = frozenset()


class _Exits(NamedTuple):
    """The names that are live after each way of leaving a statement early."""

    broken: _Names = _NONE
    continued: _Names = _NONE
    raised: _Names = _NONE


def last_reads(body: Sequence[ast.AST]) -> set[ast.Name]:
    analysis = _Analysis()
    analysis.block(body, _NONE, _Exits())
    return {node for node, is_last in analysis.is_last.items() if is_last}


def names_in(nodes: Iterable[ast.AST]) -> _Names:
    inside = (inner for node in nodes for inner in ast.walk(node))
    return frozenset(node.id for node in inside if isinstance(node, ast.Name))


class _Analysis:
    """Each method goes backwards: from the names live after a node, to those before it."""

    def __init__(self) -> None:
        self.is_last: dict[ast.Name, bool] = {}

    def block(self, body: Sequence[ast.AST], live: _Names, exits: _Exits) -> _Names:
        for node in reversed(body):
            live = self._statement(node, live | exits.raised, exits)
        return live

    def _statement(self, node: ast.AST, live: _Names, exits: _Exits) -> _Names:
        match node:
            case ast.Assign(targets, value):
                # It may fail before it binds anything.
                bound = _bound(targets) - exits.raised
                read = filter(_is_read, ast.walk(ast.Tuple(targets)))
                return self._reads([value], live - bound | names_in(read))
            case ast.AugAssign(target, _, value):
                return self._reads([value], live) | names_in([target])
            case ast.Return() | ast.Raise():
                return self._reads([node], exits.raised)
            case ast.expr() | ast.Expr():
                return self._reads([node], live)
            case ast.Break():
                return exits.broken | exits.raised
            case ast.Continue():
                return exits.continued | exits.raised
            case ast.If(test, body, orelse):
                either = self.block(body, live, exits) | self.block(orelse, live, exits)
                return self._reads([test], either)
            case ast.For(target, iterable):
                return self._reads([iterable], self._loop(node, target, live, exits))
            case ast.While(test):
                return self._loop(node, test, live, exits)
            case ast.With(items, body):
                inside = exits._replace(raised=live)
                return self.block(body, live, inside) | names_in(items)
            case ast.Try(body, handlers, orelse, finalbody):
                later = live.union(*exits, names_in([*handlers, *finalbody]))
                return self.block([*body, *orelse], later, exits._replace(raised=later))
        return live.union(*exits, names_in([node]))

    def _loop(
        self, loop: ast.For | ast.While, head: ast.expr, live: _Names, exits: _Exits
    ) -> _Names:
        top = self.block(loop.orelse, live, exits) | names_in([head])
        for _ in range(2):  # the first finds what one iteration leaves for the next
            top |= self.block(loop.body, top, _Exits(live, top, exits.raised))
        return top

    def _reads(self, nodes: Sequence[ast.AST], live: _Names) -> _Names:
        """The names live before some expressions. Python evaluates fields in order, but a dict's."""
        for node in reversed(nodes):
            if isinstance(node, ast.Name) and _is_read(node):
                self.is_last[node] = node.id not in live
                live |= {node.id}
            elif isinstance(node, ast.Dict):
                live |= names_in([node])
            else:
                live = self._reads([*ast.iter_child_nodes(node)], live)
        return live


def _is_read(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)


def _bound(targets: Sequence[ast.expr]) -> _Names:
    """The names that an assignment to these targets is sure to bind."""
    names = names_in(target for target in targets if isinstance(target, ast.Name))
    return names.union(*(_bound(x.elts) for x in targets if isinstance(x, ast.Tuple)))
