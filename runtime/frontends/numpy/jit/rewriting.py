"""Rewrites a function so that each of its operations goes through the call's hooks.

    y = np.exp(a * b)

becomes, in outline and with `$` for the hooks,

    y = $($.attribute(np, "exp")(), $($.operator.mul, a, b)())()

A hook returns a function that does the work. Called from the user's frame, that gives
warnings and tracebacks the user's line. By then the operands have been dropped too, so
the backlog can tell which values are still wanted.

Freeing an object can run any code, so the hooks also hear of each reference that the
function gives up: by rebinding or deleting a name, or by leaving a loop or its frame.
"""

import ast
import copy
import inspect
import itertools
import re
from collections.abc import Iterator, Sequence
from types import CodeType, FunctionType
from typing import Any, NamedTuple, TypeVar

from . import liveness, source, syntax
from .frames import HOOKS, inspectors_in
from .source import Definition, Unreadable

N = TypeVar("N", bound=ast.AST)

# fmt: off
BINARY: dict[type, str] = {
    ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "truediv",
    ast.FloorDiv: "floordiv", ast.Mod: "mod", ast.Pow: "pow", ast.MatMult: "matmul",
    ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "xor",
    ast.LShift: "lshift", ast.RShift: "rshift",
}
OPERATORS: dict[type, str] = BINARY | {
    ast.USub: "neg", ast.UAdd: "pos", ast.Invert: "invert",
    ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge",
}
# fmt: on
_NO_MASKS = ast.Slice, ast.Tuple, ast.Constant
_COMPREHENSIONS = ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp
_SCOPES = ast.Lambda, ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef
_RESUMES = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR


class Rewritten(NamedTuple):
    code: CodeType  # with one more argument, a keyword: the hooks
    private: frozenset[str]  # the locals that may hold a deferred value


def rewritten(original: FunctionType) -> Rewritten:
    code = original.__code__
    if code.co_flags & _RESUMES:
        raise Unreadable("it is a generator or a coroutine")
    if inspectors := inspectors_in(original):
        raise Unreadable(f"it may look at its own locals, through {min(inspectors)}")
    private = {*code.co_varnames, *code.co_cellvars}

    def rewrite(function: Definition) -> None:
        if unknown := syntax.unknown_in(function):
            raise Unreadable(f"jit does not know its syntax: {unknown}")
        body = function.body if isinstance(function.body, list) else [function.body]
        private.difference_update(*map(_captured, body))
        quoted = {word for node in body for word in _quoted(node)}
        last = {name for name in liveness.last_reads(body) if name.id not in quoted}
        rewriter = _Rewriter(private, last, code)
        if isinstance(function, ast.Lambda):
            function.body = _hook("leave", rewriter.value(function.body))
        else:
            function.body = rewriter.frame(function)
        function.args.kwonlyargs.append(ast.arg(HOOKS))
        function.args.kw_defaults.append(None)

    codes = source.recompiled(code, original.__globals__, rewrite)
    return Rewritten(
        next(each for each in codes if HOOKS in each.co_varnames), frozenset(private)
    )


def _captured(root: ast.AST) -> Iterator[str]:
    """The names that inner scopes use. They are not rewritten."""
    for node in ast.walk(root):
        if isinstance(node, _SCOPES):
            yield from liveness.names_in([node])
        elif isinstance(node, _COMPREHENSIONS):
            yield from liveness.names_in([_looping_over(node, ast.Constant(None))])


def _quoted(node: ast.AST) -> Iterator[str]:
    """The words in its strings, less docstrings and errors. A callee may look those up as locals."""
    match node:
        case ast.Expr(ast.Constant()) | ast.Raise():
            pass
        case ast.Constant(str(text)):
            yield from re.findall(r"\w+", text)
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _quoted(child)


class _Rewriter:
    """It builds new nodes and changes none, since a loop is compiled both ways."""

    def __init__(self, private: set[str], last: set[ast.Name], code: CodeType) -> None:
        self._private, self._last, self._file = private, last, code.co_filename
        self._numbers = itertools.count()
        self._selecting: set[ast.expr] = set()

    def frame(self, function: ast.FunctionDef) -> list[ast.stmt]:
        """The call keeps its arguments to the end, so locals do too, for `leave` to see."""
        args = function.args
        parameters = (
            *args.posonlyargs,
            *args.args,
            *args.kwonlyargs,
            args.vararg,
            args.kwarg,
        )
        kept = [_set(self._new_name(), _get(arg.arg)) for arg in parameters if arg]
        return [*kept, _finally(self.block(function.body), _tell("leave"))]

    def block(self, body: Sequence[ast.stmt]) -> list[ast.stmt]:
        return [_at(node, each) for node in body for each in self._statement(node)]

    def _statement(self, node: ast.stmt) -> list[ast.stmt]:
        match node:
            case ast.Expr(ast.Call(ast.Attribute(attr="resize"))):
                pass  # which counts the references to its array
            case ast.Return(ast.expr() as value):
                return [_changed(node, value=self.value(value))]
            case ast.Expr(value):
                return _ended(_changed(node, value=self.value(value)))
            case ast.Assign(targets, value):
                return _ended(*self._assignments(targets, value))
            case ast.AnnAssign(target, _, ast.expr() as value):
                return _ended(*self._assignments([target], value))
            case ast.AugAssign(target, op, value) if not _is_mangled(target):
                return _ended(*self._update(target, f"i{OPERATORS[type(op)]}", value))
            case ast.For() | ast.While():
                return self._loop(node)
            case ast.With([first, *others], body):
                inner = [_changed(node, items=others)] if others else body
                manager = self._stopped("a with block", first.context_expr)
                guarded = _finally(self.block(inner), _stop("a with block"))
                item = _changed(first, context_expr=manager)
                if isinstance(first.optional_vars, ast.Name | None):
                    return [_changed(node, items=[item], body=[guarded])]
            case (
                ast.If()
                | ast.Try()
                | ast.Raise()
                | ast.Assert()
                | ast.AnnAssign(ast.Name())
            ):
                return [self._shown_within(node)]
            case ast.Delete(targets) if all(type(it) is ast.Name for it in targets):
                return _ended(*map(_hold, sorted(liveness.names_in(targets))), node)
            case ast.Pass() | ast.Break() | ast.Continue() | ast.Return():
                return [node]
            case ast.Global() | ast.Nonlocal():
                return [node]
        return [_stop("a def, class, import, del or match statement"), node]

    def _loop(self, node: ast.For | ast.While) -> list[ast.stmt]:
        """Once the hooks give up on it, the loop goes on as it was written."""
        name = self._new_name()
        site = ast.Constant(f"{self._file}:{node.lineno}")
        body, orelse = self.block(node.body), self.block(node.orelse)
        rest: ast.stmt = node
        hooked: ast.For | ast.While
        if isinstance(node, ast.For):
            begin = _hook("loop", site, self.value(node.iter))
            rest = _changed(node, iter=ast.Attribute(_get(name), "rest", ast.Load()))
            item = self._new_name()
            bind = self._assignment(node.target, _get(item))
            hooked = _changed(
                node,
                target=ast.Name(item, ast.Store()),
                iter=_get(name),
                body=[*_ended(*bind, _delete(item)), *body],
            )
        else:
            begin = _hook("loop", site)
            goes_on = ast.Call(ast.Attribute(_get(name), "goes_on", ast.Load()), [], [])
            test = ast.BoolOp(ast.And(), [goes_on, self._shown(node.test)])
            hooked = _changed(node, test=test, body=body)
        plainly = [_stop("a loop with too little work on large arrays"), rest]
        gave_up = ast.Attribute(_get(name), "has_given_up", ast.Load())
        hooked.orelse = [ast.If(gave_up, plainly, orelse)]
        held = _tell("hold", ast.Attribute(_get(name), "source", ast.Load()))
        return [_set(name, begin), _finally([hooked], *_ended(held, _delete(name)))]

    def _handler(self, node: ast.ExceptHandler) -> ast.ExceptHandler:
        """It may rebind a name, and its end frees the frames that the exception came through."""
        caught = node.type and self._stopped("an except block", node.type)
        body = _finally(self.block(node.body), _stop("an except block"))
        return _changed(node, type=caught, body=[body])

    def _assignments(self, targets: list[ast.expr], value: ast.expr) -> list[ast.stmt]:
        if not targets[1:]:
            self._selecting.update(_selections(targets[0], value))
            return self._assignment(targets[0], self.value(value))
        name = self._new_name()
        first = _set(name, _hook("real_if_bundled", self.value(value)))
        each = (it for target in targets for it in self._assignment(target, _get(name)))
        return [first, *each, _delete(name)]

    def _assignment(self, target: ast.expr, value: ast.expr) -> list[ast.stmt]:
        """`value` is rewritten already."""
        match target:
            case ast.Name(name):
                hook = "real_if_bundled" if name in self._private else "real"
                new = self._new_name()
                bind = ast.Assign([target], _get(new))
                return [_set(new, _hook(hook, value)), _hold(name), bind, _delete(new)]
            case ast.Subscript(owner, key):
                parts = self.value(owner), self.value(key)
                return [ast.Expr(_done(_hook("assign", value, *parts)))]
            case ast.Tuple(items) | ast.List(items):
                names = [self._new_name() for _ in items]
                stores: list[ast.expr] = [ast.Name(it, ast.Store()) for it in names]
                source = _hook("unbundled", value)
                each: list[ast.stmt] = []
                for at, item in enumerate(items):
                    if isinstance(item, ast.Starred):
                        stores[at] = ast.Starred(stores[at], ast.Store())
                        source, item = _hook("shown", value), item.value
                    each += self._assignment(item, _get(names[at]))
                    each.append(_delete(names[at]))
                return [ast.Assign([ast.Tuple(stores, ast.Store())], source), *each]
        assert isinstance(target, ast.Attribute)
        owner = self._stopped("an assignment to an attribute", target.value)
        return [ast.Assign([_changed(target, value=owner)], _hook("real", value))]

    def _update(
        self, target: ast.expr, operator: str, value: ast.expr
    ) -> list[ast.stmt]:
        """The parts of the target are evaluated once."""
        parts = {
            field: (self._new_name(), part)
            for field, part in ast.iter_fields(target)
            if isinstance(part, ast.expr)
        }
        self._selecting.update(_selections(target, value))
        target = _changed(target, **{it: _get(name) for it, (name, _) in parts.items()})
        self._selecting.add(old := _changed(target, ctx=ast.Load()))
        updated = self._operation(operator, old, value)
        return [
            *(_set(name, self.value(part)) for name, part in parts.values()),
            *self._assignment(target, updated),
            *(_delete(name) for name, _ in parts.values()),
        ]

    def value(self, node: ast.expr) -> ast.expr:
        """It may give a Deferred or a Bundle."""
        return _at(node, self._value(node))

    def _value(self, node: ast.expr) -> ast.expr:
        match node:
            case ast.Name(name) if node in self._last and name in self._private:
                release = _hook("released", _get(name))
                rebound = ast.NamedExpr(ast.Name(name, ast.Store()), release)
                both = ast.Tuple([node, rebound], ast.Load())
                return ast.Subscript(both, ast.Constant(0), ast.Load())
            case ast.Name() | ast.Constant() | ast.Lambda():
                return node
            case ast.BinOp(left, op, right):
                fresh = [
                    isinstance(it, ast.BinOp | ast.UnaryOp | ast.Call)
                    for it in (left, right)
                ]
                function, operands = _operator(OPERATORS[type(op)]), map(
                    self.value, (left, right)
                )
                return _done(
                    _hook("combine", function, *operands, *map(ast.Constant, fresh))
                )
            case ast.UnaryOp(_, ast.Constant()):
                return node
            case ast.UnaryOp(op, operand) if type(op) in OPERATORS:
                return self._operation(OPERATORS[type(op)], operand)
            case ast.Compare(left, [op], [right]) if type(op) in OPERATORS:
                return self._operation(OPERATORS[type(op)], left, right)
            case ast.Compare(left, [ast.Is() | ast.IsNot() as op], [right]):
                same = _hook("is_same", self.value(left), self.value(right))
                return same if isinstance(op, ast.Is) else ast.UnaryOp(ast.Not(), same)
            case ast.Subscript(owner, key) if node in self._selecting:
                return _done(_hook("select", self.value(owner), self.value(key)))
            case ast.Subscript(owner, key):
                return self._operation("getitem", owner, key)
            case ast.Attribute() if not _is_mangled(node):
                return self._lookup("attribute", node)
            case ast.Call(function, arguments, keywords):
                if isinstance(function, ast.Attribute) and not _is_mangled(function):
                    callee = self._lookup("method", function)
                else:
                    callee = self.value(function)
                passed, named = map(self._item, arguments), map(self._item, keywords)
                return _returned(ast.Call(_get(HOOKS), [callee, *passed], [*named]))
            case ast.Tuple(items) | ast.List(items):
                return _hook("bundle", _changed(node, elts=[*map(self._item, items)]))
            case ast.IfExp(test, body, orelse):
                return ast.IfExp(
                    self._shown(test), self.value(body), self.value(orelse)
                )
            case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                first = node.generators[0].iter
                self._last.difference_update(ast.walk(first))  # `:=` is forbidden there
                return _looping_over(node, self._stopped("a comprehension", first))
            case ast.NamedExpr(_, value):
                return _changed(
                    node, value=self._stopped("an assignment expression", value)
                )
        return self._shown_within(node)

    def _operation(self, name: str, *operands: ast.expr) -> ast.expr:
        arguments = [_operator(name), *map(self.value, operands)]
        return _done(ast.Call(_get(HOOKS), arguments, []))

    def _lookup(self, hook: str, node: ast.Attribute) -> ast.expr:
        owner, name = self.value(node.value), ast.Constant(node.attr)
        return _at(node, _returned(_hook(hook, owner, name)))

    def _item(self, node: Any) -> Any:
        """Of a call or a display."""
        if isinstance(node, ast.keyword) and node.arg:
            return _changed(node, value=self.value(node.value))
        is_spread = isinstance(node, ast.keyword | ast.Starred)
        return self._shown_within(node) if is_spread else self.value(node)

    def _shown(self, node: ast.expr) -> ast.expr:
        """For Python itself to test, format, hash or iterate over."""
        if isinstance(node, ast.Constant):
            return node
        if isinstance(node, ast.Starred | ast.JoinedStr | ast.FormattedValue):
            return self._shown_within(node)
        return _at(node, _hook("shown", self.value(node)))

    def _shown_within(self, node: N) -> N:
        def inner(part: object) -> object:
            match part:
                case [ast.stmt(), *_]:
                    return self.block(part)  # type: ignore[arg-type]
                case list():
                    return [*map(inner, part)]
                case ast.ExceptHandler():
                    return self._handler(part)
                case ast.expr() if not isinstance(
                    getattr(part, "ctx", None), ast.Store
                ):
                    return self._shown(part)
            return part

        fields = (it for it in ast.iter_fields(node) if it[0] != "annotation")
        return _changed(node, **{name: inner(part) for name, part in fields})

    def _stopped(self, reason: str, node: ast.expr) -> ast.expr:
        return _at(node, _hook("stop", ast.Constant(reason), self.value(node)))

    def _new_name(self) -> str:
        return f"{HOOKS}{next(self._numbers)}"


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
    for each in operands:
        yield from _selections(target, each)


def _is_mangled(node: ast.expr) -> bool:
    name = node.attr if isinstance(node, ast.Attribute) else ""
    return name.startswith("__") and not name.endswith("__")


def _looping_over(comprehension: Any, iterable: ast.expr) -> ast.expr:
    """Its first iterable is evaluated outside it."""
    first, *others = comprehension.generators
    generators = [_changed(first, iter=iterable), *others]
    return _changed(comprehension, generators=generators)  # type: ignore[no-any-return]


def _changed(node: N, **fields: object) -> N:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _at(original: ast.AST, node: N) -> N:
    return node if hasattr(node, "lineno") else ast.copy_location(node, original)


def _get(name: str) -> ast.expr:
    return ast.Name(name, ast.Load())


def _set(name: str, value: ast.expr) -> ast.stmt:
    return ast.Assign([ast.Name(name, ast.Store())], value)


def _delete(name: str) -> ast.stmt:
    return ast.Delete([ast.Name(name, ast.Del())])


def _attribute(name: str) -> ast.expr:
    return ast.Attribute(_get(HOOKS), name, ast.Load())


def _operator(name: str) -> ast.expr:
    return ast.Attribute(_attribute("operator"), f"__{name}__", ast.Load())


def _hook(name: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(_attribute(name), [*arguments], [])


def _tell(name: str, *arguments: ast.expr) -> ast.stmt:
    return ast.Expr(_hook(name, *arguments))


def _stop(reason: str) -> ast.stmt:
    return _tell("stop", ast.Constant(reason))


def _hold(name: str) -> ast.stmt:
    unbound = ast.ExceptHandler(_attribute("Unbound"), None, [ast.Pass()])
    return ast.Try([_tell("hold", _get(name))], [unbound], [], [])


def _ended(*statements: ast.stmt) -> list[ast.stmt]:
    return [*statements, _tell("end_statement")]


def _finally(body: list[ast.stmt], *ending: ast.stmt) -> ast.stmt:
    return ast.Try(body, [], [], [*ending])


def _done(work: ast.expr) -> ast.expr:
    return ast.Call(work, [], [])


def _returned(work: ast.expr) -> ast.expr:
    """The work may be a followed function's, whose locals are held."""
    return _hook("let_go", _done(work))
