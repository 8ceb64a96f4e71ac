"""Rewrites a function so that each of its operations goes through the call's *hooks*.

    y = np.exp(a * b)

becomes, roughly and with `$` for the hooks,

    y = $($.attribute($.variable(lambda: np), "exp")(), $($.operator.mul, a, b)())()

A hook returns a function that does the work. Called from the user's frame, that gives
warnings and tracebacks the user's line. A lambda stands for a variable from outside, since
its closure or its globals tell where that lives.

A function that is defined inside is left as it is, and rewritten if the hooks follow a call of it.
"""

import ast
import itertools
from collections.abc import Iterable, Sequence
from types import CodeType

from .nodes import (
    HOOKS,
    N,
    assign,
    at,
    call_operator,
    changed,
    delete,
    done,
    hook,
    load,
    names_in,
    stop,
    store,
    tell,
    thunk,
    walk,
)
from .source import Definition

Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp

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


class Rewriter:
    """Rewrites one function. It changes no node, so that each can be compiled both ways."""

    def __init__(self, own: Iterable[str], declared: Iterable[str], name: str) -> None:
        """It takes the function's locals, the outside variables that it binds, and its full name."""
        self._locals, self._declared = {*own}, {*declared}
        self._name = name
        self._numbers = itertools.count()

    @classmethod
    def of(cls, code: CodeType, function: Definition) -> "Rewriter":
        loops = (node for node in walk(function) if type(node) is ast.comprehension)
        # From Python 3.12 these count as locals, though a global may have the same name.
        targets = names_in(loop.target for loop in loops)
        own = {*code.co_varnames, *code.co_cellvars} - targets
        return cls(own, (), code.co_qualname)

    def block(self, body: Sequence[ast.stmt]) -> list[ast.stmt]:
        return [at(node, made) for node in body for made in self.statement(node)]

    def statement(self, node: ast.stmt) -> list[ast.stmt]:
        match node:
            case ast.Assign(targets, value):
                return self.assignments(targets, value)
            case ast.AnnAssign(target, _, ast.expr() as value):
                return self.assignments([target], value)
            case ast.AugAssign(target, op, value):
                return self.update(target, f"i{OPERATORS[type(op)]}", value)
            case ast.Delete(targets):
                return [made for target in targets for made in self._deletion(target)]
            case ast.If(test) | ast.While(test) | ast.Assert(test):
                return [self.within(node, test=self.tested(test))]
            case ast.Raise(ast.expr() as error):
                return [self.within(node, exc=hook("raised", self.value(error)))]
            case ast.For(target, iterable, body):
                item, source = self.new_name(), self.through("looped", iterable)
                body = [*self.assignment(target, load(item)), *self.block(body)]
                return [self.within(node, target=store(item), iter=source, body=body)]
            case ast.With([first, *others], body):
                name, manager = self.new_name(), self.value(first.context_expr)
                bound = first.optional_vars
                bind = self.assignment(bound, load(name)) if bound else []
                inner = self.block([changed(node, items=others)] if others else body)
                entered = ast.withitem(hook("managed", manager), store(name))
                return [changed(node, items=[entered], body=bind + inner)]
            case ast.FunctionDef(name) if name not in self._declared:
                return [self._definition(node)]
            case ast.ImportFrom(module, names, level) if not self._declared:
                home = ast.Constant("." * level + (module or "")), load("__package__")
                read = (ast.Constant(alias.name) for alias in names)
                return [node, tell("imported", *home, *read)]
            case ast.Import(names) if not self._declared:
                modules = (ast.Constant(alias.name) for alias in names)
                return [node, *(tell("imported", name) for name in modules)]
            case ast.Global(names) | ast.Nonlocal(names):
                self._declared.update(names)
                return [node]
            case ast.Match(subject, cases):
                parts = [part for case in cases for part in walk(case.pattern)]
                named = (part for part in parts if isinstance(part, ast.Attribute))
                values = map(self.value, named)
                has_classes = ast.Constant(ast.MatchClass in map(type, parts))
                subject = hook("matched", self.value(subject), has_classes, *values)
                return [self.within(node, subject=subject)]
            case ast.ClassDef() | ast.FunctionDef() | ast.Import() | ast.ImportFrom():
                reason = "it defines a class, or defines or imports a global"
                return [stop(reason), node]
        return [self.within(node)]

    def assignments(self, targets: list[ast.expr], value: ast.expr) -> list[ast.stmt]:
        if not targets[1:]:
            return self.assignment(targets[0], self.value(value))
        name = self.new_name()
        made = self.assignment(store(name), self.value(value))
        for target in targets:
            made += self.assignment(target, load(name))
        return [*made, delete(name)]

    def assignment(self, target: ast.expr, value: ast.expr) -> list[ast.stmt]:
        """Statements that assign a value, which is rewritten already."""
        match target:
            case ast.Name(name) if name in self._declared:
                return [tell("rebind", thunk(load(name)), value)]
            case ast.Subscript(owner, key):
                parts = self.value(owner), self.value(key)
                return [ast.Expr(done(hook("assign", value, *parts)))]
            case ast.Attribute(owner):
                parts = self.value(owner), self.attribute_name(target)
                return [ast.Expr(done(hook("assign_attribute", value, *parts)))]
            case ast.Tuple(items) | ast.List(items):
                flat, parts_by_name = self._flattened(items)
                made: list[ast.stmt] = [ast.Assign([flat], hook("iterated", value))]
                for name, part in parts_by_name.items():
                    made += [*self.assignment(part, load(name)), delete(name)]
                return made
        return [ast.Assign([target], value)]

    def update(self, target: ast.expr, name: str, value: ast.expr) -> list[ast.stmt]:
        """An augmented assignment, which evaluates the parts of its target once."""
        parts = {
            field: (self.new_name(), part)
            for field, part in ast.iter_fields(target)
            if isinstance(part, ast.expr)
        }
        loads = {field: load(kept) for field, (kept, _) in parts.items()}
        target = changed(target, **loads)
        old = self.value(changed(target, ctx=ast.Load()))
        updated = call_operator(name, old, self.value(value))
        return [
            *(assign(kept, self.value(part)) for kept, part in parts.values()),
            *self.assignment(target, updated),
            *(delete(kept) for kept, _ in parts.values()),
        ]

    def value(self, node: ast.expr) -> ast.expr:
        return at(node, self.expression(node))

    def expression(self, node: ast.expr) -> ast.expr:
        match node:
            case ast.Name(name) if name in self._locals or name.startswith(HOOKS):
                return node
            case ast.Name(name):
                return hook("variable", thunk(load(name)))
            case ast.Constant() | ast.UnaryOp(_, ast.Constant()):
                return node
            case ast.Lambda():
                return self._definition(node)
            case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]) if (
                type(op) in OPERATORS
            ):
                return self._operation(OPERATORS[type(op)], left, right)
            case ast.UnaryOp(ast.Not(), operand):
                return changed(node, operand=self.tested(operand))
            case ast.UnaryOp(op, operand):
                return self._operation(OPERATORS[type(op)], operand)
            case ast.Compare(left, [ast.Is() | ast.IsNot() as op], [right]):
                same = hook("is_same", self.value(left), self.value(right))
                return same if type(op) is ast.Is else ast.UnaryOp(ast.Not(), same)
            case ast.Compare(left, [op], [right]):
                found = done(hook("is_in", self.value(left), self.value(right)))
                return found if type(op) is ast.In else ast.UnaryOp(ast.Not(), found)
            case ast.Compare(left, ops, others):
                left, *others = (self.compared("shown", x) for x in (left, *others))
                return ast.Compare(left, ops, others)
            case ast.BoolOp(op, [*tests, last]):
                return ast.BoolOp(op, [*map(self.tested, tests), self.value(last)])
            case ast.IfExp(test, body, orelse):
                return ast.IfExp(self.tested(test), *map(self.value, (body, orelse)))
            case ast.Subscript(owner, key):
                return self._operation("getitem", owner, key)
            case ast.Attribute():
                return self._lookup("attribute", node)
            case ast.Call(function, arguments, keywords):
                passed = [*map(self.value, (function, *arguments))]
                named = [
                    changed(x, value=self._passed(x.value, x.arg)) for x in keywords
                ]
                return done(ast.Call(load(HOOKS), passed, named))
            case ast.Starred(value) | ast.YieldFrom(value):
                return changed(node, value=self.through("iterated", value))
            case ast.FormattedValue(value):
                return self.within(node, value=self.through("formatted", value))
            case ast.Set(items):
                return ast.Set([self.compared("hashed", item) for item in items])
            case ast.Dict(keys, values):
                hashed = [key and self.compared("hashed", key) for key in keys]
                return ast.Dict(hashed, [*map(self._passed, values, keys)])
            case ast.NamedExpr(ast.Name(name), value) if name in self._declared:
                return hook("rebind", thunk(load(name)), self.value(value))
            case _ if isinstance(node, Comprehension):
                return self._comprehension(node)
        return self.within(node)

    def through(self, name: str, node: ast.expr) -> ast.expr:
        """A value that the hook of this name sees before Python itself uses it."""
        return at(node, hook(name, self.value(node)))

    def tested(self, node: ast.expr) -> ast.expr:
        return self.through("tested", node)

    def compared(self, name: str, node: ast.expr) -> ast.expr:
        """As `through`, for a value that Python is to compare or hash. A constant needs no hook."""
        is_plain = isinstance(node, ast.Starred | ast.Constant)
        return self.value(node) if is_plain else self.through(name, node)

    def within(self, node: N, **given: object) -> N:
        """The node with its parts rewritten, apart from those that are given."""

        def rewritten(part: object) -> object:
            match part:
                case [ast.stmt(), *_]:
                    return self.block(part)  # type: ignore[arg-type]
                case list():
                    return [*map(rewritten, part)]
                case ast.ExceptHandler():
                    return self.handler(part)
                case ast.match_case(_, guard):
                    return self.within(part, guard=guard and self.tested(guard))
                case ast.Name(ctx=ast.Store()):
                    return part
                case ast.expr():
                    return self.value(part)
            return part

        fields = {
            name: rewritten(part)
            for name, part in ast.iter_fields(node)
            if name not in given and name != "annotation"
        }
        return changed(node, **fields, **given)

    def handler(self, node: ast.ExceptHandler) -> ast.ExceptHandler:
        body = [at(node, tell("caught")), *self.block(node.body)]
        return self.within(node, body=body)

    def attribute_name(self, node: ast.Attribute) -> ast.expr:
        return ast.Constant(mangled(node.attr, self._name))

    def new_name(self) -> str:
        return f"{HOOKS}{next(self._numbers)}"

    def _operation(self, name: str, *operands: ast.expr) -> ast.expr:
        return call_operator(name, *map(self.value, operands))

    def _lookup(self, name: str, node: ast.Attribute) -> ast.expr:
        work = hook(name, self.value(node.value), self.attribute_name(node))
        return at(node, done(work))

    def _passed(self, node: ast.expr, key: object) -> ast.expr:
        """The value of a keyword or of a dict's key, or with no key the operand of a `**`."""
        return self.value(node) if key else self.through("spread", node)

    def _deletion(self, target: ast.expr) -> list[ast.stmt]:
        match target:
            case ast.Subscript(owner, key):
                return [ast.Expr(self._operation("delitem", owner, key))]
            case ast.Attribute():
                return [ast.Expr(self._lookup("delete_attribute", target))]
            case ast.Name(name) if name not in self._declared:
                return [ast.Delete([target])]
        return [stop("it deletes a global, or several names"), ast.Delete([target])]

    def _definition(self, node: N) -> N:
        """An inner function, of which only the defaults and decorators are rewritten."""
        assert isinstance(node, Definition)
        decorators = [
            at(decorator, hook("callback", self.value(decorator)))
            for decorator in getattr(node, "decorator_list", ())
        ]
        return changed(node, args=self.within(node.args), decorator_list=decorators)

    def _flattened(
        self, items: list[ast.expr]
    ) -> tuple[ast.Tuple, dict[str, ast.expr]]:
        """A target of new names alone, and the part that each name is for."""
        flat: list[ast.expr] = []
        parts = {}
        for item in items:
            name = self.new_name()
            if isinstance(item, ast.Starred):
                flat.append(ast.Starred(store(name), ast.Store()))
                parts[name] = item.value
            else:
                flat.append(store(name))
                parts[name] = item
        return ast.Tuple(flat, ast.Store()), parts

    def _comprehension(self, node: Comprehension) -> ast.expr:
        outer, clauses = self._locals, []
        for clause in node.generators:
            iterable = self.through("looped", clause.iter)
            self._locals = self._locals | names_in([clause.target])
            clauses += self._clauses(clause.target, iterable)
            clauses[-1].ifs = [*map(self.tested, clause.ifs)]
        if isinstance(node, ast.DictComp):
            key = self.compared("hashed", node.key)
            made: ast.expr = self.within(node, key=key, generators=clauses)
        elif isinstance(node, ast.SetComp):
            made = changed(
                node, elt=self.compared("hashed", node.elt), generators=clauses
            )
        else:
            made = self.within(node, generators=clauses)
        self._locals = outer
        return made

    def _clauses(self, target: ast.expr, iterable: ast.expr) -> list[ast.comprehension]:
        """A comprehension's clauses. An unpacking is a loop of one item, for the hooks to see."""
        if not isinstance(target, ast.Tuple | ast.List):
            return [ast.comprehension(target, iterable, [], 0)]
        item, (flat, parts) = self.new_name(), self._flattened(target.elts)
        unpacked = ast.List([hook("iterated", load(item))], ast.Load())
        clauses = [
            ast.comprehension(store(item), iterable, [], 0),
            ast.comprehension(flat, unpacked, [], 0),
        ]
        for name, part in parts.items():
            clauses += self._clauses(part, ast.List([load(name)], ast.Load()))
        return clauses


def mangled(name: str, qualified_name: str) -> str:
    """A name as Python compiles it in this function, which may be in a class."""
    if not name.startswith("__") or name.endswith("__"):
        return name
    pairs = itertools.pairwise(qualified_name.split("."))
    scopes = [outer for outer, inner in pairs if inner != "<locals>"]
    classes = [*filter(str.isidentifier, scopes)]
    owner = classes[-1].lstrip("_") if classes else ""
    return f"_{owner}{name}" if owner else name
