"""Builds the syntax that a rewritten function is made of."""

import ast
from collections.abc import Callable, Iterable
from typing import TypeVar

N = TypeVar("N", bound=ast.AST)

# The name of the hooks in a rewritten function. No user's name can be this.
HOOKS = "$"
# These have a place in the source.
_PLACED = ast.stmt, ast.expr, ast.arg, ast.keyword, ast.excepthandler, ast.alias


def children(node: ast.AST) -> list[ast.AST]:
    """As `ast.iter_child_nodes`, which takes several times as long, but less most operators and contexts."""
    found: list[ast.AST] = []
    for part in vars(node).values():
        if type(part) is list:
            found += [item for item in part if isinstance(item, ast.AST)]
        elif isinstance(part, ast.AST) and part._fields:
            found.append(part)
    return found


def walk(*roots: ast.AST, skipped: tuple[type, ...] = ()) -> list[ast.AST]:
    """Some nodes and all that they hold, but what lies within those of these classes."""
    nodes = [*roots]
    for node in nodes:
        if not (type(node) is ast.Name or isinstance(node, skipped)):
            nodes += children(node)
    return nodes


def names_in(nodes: Iterable[ast.AST]) -> frozenset[str]:
    return frozenset([node.id for node in walk(*nodes) if type(node) is ast.Name])


def locate(node: ast.AST, place: dict[str, int]) -> None:
    """Gives each node that has no place in the source that of its parent."""
    if hasattr(node, "lineno"):
        place = {name: getattr(node, name) for name in place}
    elif isinstance(node, _PLACED):
        vars(node).update(place)
    for child in () if type(node) is ast.Name else children(node):
        locate(child, place)


def changed(node: N, **fields: object) -> N:
    made = type(node).__new__(type(node))
    vars(made).update(vars(node), **fields)
    return made


def map_operands(node: N, function: Callable[[ast.expr], ast.expr]) -> N:
    """A copy of the node, with the function applied in order to each expression that it holds."""

    def mapped(part: object) -> object:
        if type(part) is list:
            return [*map(mapped, part)]
        if isinstance(part, ast.keyword | ast.comprehension):
            return map_operands(part, function)
        return function(part) if isinstance(part, ast.expr) else part

    return changed(node, **{name: mapped(part) for name, part in ast.iter_fields(node)})


def at(original: ast.AST, node: N) -> N:
    return node if hasattr(node, "lineno") else ast.copy_location(node, original)


def load(name: str) -> ast.expr:
    return ast.Name(name, ast.Load())


def store(name: str) -> ast.Name:
    return ast.Name(name, ast.Store())


def assign(name: str, value: ast.expr) -> ast.stmt:
    return ast.Assign([store(name)], value)


def delete(name: str) -> ast.stmt:
    return ast.Delete([ast.Name(name, ast.Del())])


def thunk(value: ast.expr) -> ast.expr:
    return ast.Lambda(ast.arguments([], [], None, [], [], None, []), value)


def attribute(owner: ast.expr, name: str) -> ast.expr:
    return ast.Attribute(owner, name, ast.Load())


def hook(name: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(attribute(load(HOOKS), name), [*arguments], [])


def tell(name: str, *arguments: ast.expr) -> ast.stmt:
    return ast.Expr(hook(name, *arguments))


def stop(reason: str) -> ast.stmt:
    """A statement to put before code that the hooks will not see."""
    return tell("stop", ast.Constant(reason))


def done(work: ast.expr) -> ast.expr:
    return ast.Call(work, [], [])


def call_operator(name: str, *operands: ast.expr) -> ast.expr:
    function = attribute(attribute(load(HOOKS), "operator"), f"__{name}__")
    return done(ast.Call(load(HOOKS), [function, *operands], []))
