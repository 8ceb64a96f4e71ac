"""What `jit` adds to the rewriting of a function: the lifetime of each value.

A local is dropped at its last read, so that the lazy graph can tell which values are still wanted.

Freeing an object can run any code, so the hooks also hear of each reference that the
function gives up: by rebinding or deleting a name, or by leaving a loop or its frame.
"""

import ast
import inspect
import re
from collections.abc import Iterator
from types import FunctionType

from ....watching.nodes import (
    assign,
    at,
    changed,
    delete,
    done,
    hook,
    hooks_attribute,
    load,
    operator_named,
    stop,
    store,
    tell,
)
from ....watching.rewriting import OPERATORS, Comprehension, Rewriter
from ....watching.source import Definition, Unreadable
from .frames import inspectors_in
from .liveness import last_reads, names_in

_NO_MASKS = ast.Slice, ast.Tuple, ast.Constant
_FRESH = ast.BinOp, ast.UnaryOp, ast.Call
_SCOPES = ast.Lambda, ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef
_RESUMES = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR


class DeferringRewriter(Rewriter):
    """Rewrites a function whose values may be lazy, which Python itself must never be shown."""

    def __init__(self, original: FunctionType, function: Definition) -> None:
        if (code := original.__code__).co_flags & _RESUMES:
            raise Unreadable("it is a generator or a coroutine")
        if inspectors := inspectors_in(original):
            name = min(inspectors)
            raise Unreadable(f"it may look at its own locals, through {name}")
        super().__init__(original, function)
        body = function.body if isinstance(function.body, list) else [function.body]
        # Only these may hold a lazy array.
        self.private = {*code.co_varnames, *code.co_cellvars}
        self.private.difference_update(*map(_captured, body))
        quoted = {word for node in body for word in _quoted(node)}
        self._last = {read for read in last_reads(body) if read.id not in quoted}
        self._file = code.co_filename
        self._selecting: set[ast.expr] = set()

    def body(self, function: Definition) -> list[ast.stmt] | ast.expr:
        """The new body. The call keeps its arguments to the end, so locals do too, for `leave`."""
        if isinstance(function, ast.Lambda):
            return hook("leave", self.value(function.body))
        args = function.args
        named = *args.posonlyargs, *args.args, *args.kwonlyargs, args.vararg, args.kwarg
        kept = [assign(self.new_name(), load(arg.arg)) for arg in named if arg]
        return [*kept, _finally(self.block(function.body), tell("leave"))]

    def statement(self, node: ast.stmt) -> list[ast.stmt]:
        match node:
            case ast.Expr(ast.Call(ast.Attribute(attr="resize"))):
                pass  # which counts the references to its array
            case ast.Return(ast.expr() as value):
                return [changed(node, value=self.value(value))]
            case ast.Expr(value):
                return _ended(changed(node, value=self.value(value)))
            case ast.Assign() | ast.AugAssign() | ast.AnnAssign(value=ast.expr()):
                return _ended(*super().statement(node))
            case ast.For() | ast.While():
                return self._loop(node)
            case ast.With([first, *others], body):
                inner = [changed(node, items=others)] if others else body
                manager = self._stopped("a with block", first.context_expr)
                guarded = _finally(self.block(inner), stop("a with block"))
                item = changed(first, context_expr=manager)
                if isinstance(first.optional_vars, ast.Name | None):
                    return [changed(node, items=[item], body=[guarded])]
            case ast.If() | ast.Try() | ast.Raise() | ast.Assert():
                return [self.within(node)]
            case ast.AnnAssign(ast.Name()):
                return [self.within(node)]
            case ast.Delete(targets) if {*map(type, targets)} == {ast.Name}:
                return _ended(*map(_hold, sorted(names_in(targets))), node)
            case ast.Pass() | ast.Break() | ast.Continue() | ast.Return():
                return [node]
            case ast.Global() | ast.Nonlocal():
                return [node]
        return [stop("a def, class, import, del or match statement"), node]

    def _loop(self, node: ast.For | ast.While) -> list[ast.stmt]:
        """A loop that goes on as it was written, once the hooks give up on it."""
        name = self.new_name()
        site = ast.Constant(f"{self._file}:{node.lineno}")
        body, orelse = self.block(node.body), self.block(node.orelse)
        rest: ast.stmt = node
        hooked: ast.For | ast.While
        if isinstance(node, ast.For):
            begin = hook("loop", site, self.value(node.iter))
            rest = changed(node, iter=ast.Attribute(load(name), "rest", ast.Load()))
            item = self.new_name()
            bind = self.assignment(node.target, load(item))
            body = [*_ended(*bind, delete(item)), *body]
            hooked = changed(node, target=store(item), iter=load(name), body=body)
        else:
            begin = hook("loop", site)
            goes_on = ast.Call(ast.Attribute(load(name), "goes_on", ast.Load()), [], [])
            test = ast.BoolOp(ast.And(), [goes_on, self.shown(node.test)])
            hooked = changed(node, test=test, body=body)
        plainly = [stop("a loop with too little work on large arrays"), rest]
        gave_up = ast.Attribute(load(name), "has_given_up", ast.Load())
        hooked.orelse = [ast.If(gave_up, plainly, orelse)]
        held = tell("hold", ast.Attribute(load(name), "source", ast.Load()))
        return [assign(name, begin), _finally([hooked], *_ended(held, delete(name)))]

    def handler(self, node: ast.ExceptHandler) -> ast.ExceptHandler:
        """An except block, which may rebind a name, and whose end frees the frames that the exception came through."""
        caught = node.type and self._stopped("an except block", node.type)
        body = _finally(self.block(node.body), stop("an except block"))
        return changed(node, type=caught, body=[body])

    def assignments(self, targets: list[ast.expr], value: ast.expr) -> list[ast.stmt]:
        if not targets[1:]:
            self._selecting.update(_selections(targets[0], value))
        return super().assignments(targets, value)

    def assignment(self, target: ast.expr, value: ast.expr) -> list[ast.stmt]:
        match target:
            case ast.Name(name):
                is_private = name in self.private or not name.isidentifier()
                new = self.new_name()
                value = hook("as_local" if is_private else "materialize", value)
                kept = assign(new, value)
                return [kept, _hold(name), ast.Assign([target], load(new)), delete(new)]
            case ast.Attribute(owner):
                owner = self._stopped("an assignment to an attribute", owner)
                value = hook("materialize", value)
                return [ast.Assign([changed(target, value=owner)], value)]
        return super().assignment(target, value)

    def update(self, target: ast.expr, name: str, value: ast.expr) -> list[ast.stmt]:
        self._selecting.update(_selections(target, value))
        return super().update(target, name, value)

    def old_value(self, target: ast.expr) -> ast.expr:
        self._selecting.add(old := changed(target, ctx=ast.Load()))
        return self.value(old)

    def expression(self, node: ast.expr) -> ast.expr:
        match node:
            case ast.Name(name) if node in self._last and name in self.private:
                rebound = ast.NamedExpr(store(name), hook("released", load(name)))
                both = ast.Tuple([node, rebound], ast.Load())
                return ast.Subscript(both, ast.Constant(0), ast.Load())
            case ast.Name() | ast.Lambda():
                return node
            case ast.BinOp(left, op, right):
                function, sides = operator_named(OPERATORS[type(op)]), (left, right)
                fresh = (ast.Constant(isinstance(side, _FRESH)) for side in sides)
                return done(hook("combine", function, *map(self.value, sides), *fresh))
            case ast.Subscript(owner, key) if node in self._selecting:
                return done(hook("select", self.value(owner), self.value(key)))
            case ast.Tuple(items) | ast.List(items):
                return hook("sequence", changed(node, elts=[*map(self.value, items)]))
            case ast.NamedExpr(_, value):
                value = self._stopped("an assignment expression", value)
                return changed(node, value=value)
            case ast.BoolOp() | ast.Dict() | ast.Compare(ops=[ast.In() | ast.NotIn()]):
                return self.within(node)
            case _ if isinstance(node, Comprehension):
                first = node.generators[0].iter
                self._last.difference_update(ast.walk(first))  # `:=` is forbidden there
                return _looping_over(node, self._stopped("a comprehension", first))
        return super().expression(node)

    def returned(self, work: ast.expr) -> ast.expr:
        """A call's result. A followed function's locals are held until it has come back."""
        return hook("let_go", done(work))

    def unpacked(self, value: ast.expr, targets: ast.Tuple) -> ast.expr:
        is_spread = ast.Starred in map(type, targets.elts)
        return hook("shown" if is_spread else "unpacked", value)

    def shown(self, node: ast.expr) -> ast.expr:
        is_syntax = isinstance(node, ast.Starred | ast.JoinedStr | ast.FormattedValue)
        return self.value(node) if is_syntax else super().shown(node)

    tested = iterated = spread = hashed = formatted = part = shown

    def _stopped(self, reason: str, node: ast.expr) -> ast.expr:
        return at(node, hook("stop", ast.Constant(reason), self.value(node)))


def _captured(root: ast.AST) -> Iterator[str]:
    """The names that inner scopes use. They are not rewritten."""
    for node in ast.walk(root):
        if isinstance(node, _SCOPES):
            yield from names_in([node])
        elif isinstance(node, Comprehension):
            yield from names_in([_looping_over(node, ast.Constant(None))])


def _quoted(node: ast.AST) -> Iterator[str]:
    """The words in a node's strings, less docstrings and errors. A callee may look those up as locals."""
    match node:
        case ast.Expr(ast.Constant()) | ast.Raise():
            pass
        case ast.Constant(str(text)):
            yield from re.findall(r"\w+", text)
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _quoted(child)


def _selections(target: ast.expr, value: ast.expr) -> Iterator[ast.expr]:
    """The operands that are indexed as the target is, and that only operations see."""
    if not isinstance(target, ast.Subscript) or type(target.slice) in _NO_MASKS:
        return
    operands: list[ast.expr] = []
    match value:
        case ast.Subscript(_, key) if ast.dump(key) == ast.dump(target.slice):
            yield value
        case ast.BinOp(left, _, right):
            operands = [left, right]
        case ast.Compare(left, [op], [right]) if type(op) in OPERATORS:
            operands = [left, right]
        case ast.UnaryOp(op, operand) if type(op) in OPERATORS:
            operands = [operand]
        case ast.Call(_, arguments):
            operands = arguments
    for operand in operands:
        yield from _selections(target, operand)


def _looping_over(comprehension: Comprehension, iterable: ast.expr) -> ast.expr:
    """A comprehension with another first iterable, the one part that is evaluated outside it."""
    first, *others = comprehension.generators
    generators = [changed(first, iter=iterable), *others]
    return changed(comprehension, generators=generators)


def _hold(name: str) -> ast.stmt:
    unbound = ast.ExceptHandler(hooks_attribute("Unbound"), None, [ast.Pass()])
    return ast.Try([tell("hold", load(name))], [unbound], [], [])


def _ended(*statements: ast.stmt) -> list[ast.stmt]:
    return [*statements, tell("end_statement")]


def _finally(body: list[ast.stmt], *ending: ast.stmt) -> ast.stmt:
    return ast.Try(body, [], [], [*ending])
