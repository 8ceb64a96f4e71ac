"""Reads the host DSL, and lowers it to the little that a renderer must know.

That is assignment to a name, `if`, `while`, `return`, calls, binary operators and `a if b else c`.
A field or an item becomes a call of `load`, `load_int32` or `store`, with an address and an index.
"""

import ast
import inspect
from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import FunctionType, ModuleType
from typing import NamedTuple

from ...core.parsing import statements_in
from . import arithmetic, language
from .language import WORD_BYTES, Int32, Place, Variable, fields_of, words_in

# It starts the name of each function and variable, so that none is also the C library's.
PREFIX = "lf_"


class Function(NamedTuple):
    name: str
    parameters: dict[str, object]  # with their types
    variables: list[str]
    # Those variables that point to so many words of their own.
    arrays: dict[str, int]
    body: list[ast.stmt]
    is_noinline: bool


class Program(NamedTuple):
    # Each comes after those that it calls, unless they call it too.
    functions: list[Function]
    # The length in words of each global that it defines.
    statics: dict[str, int]
    # What it uses and does not define.
    declarations: dict[str, FunctionType | Variable]


def parse(
    roots: Iterable[str],
    modules: Sequence[ModuleType] = (),
    source: str = "",
    imports: Sequence[ModuleType] = (),
) -> Program:
    """Returns all that the roots need. `source` is one more module, which sees all of `imports`."""
    visible = language, arithmetic, *imports
    names = {name: value for module in visible for name, value in vars(module).items()}
    modules = arithmetic, *modules, *imports
    texts = [(inspect.getsource(module), vars(module)) for module in modules]
    definitions: dict[str, tuple[ast.FunctionDef, _Scope]] = {}
    statics: dict[str, int] = {}
    for text, namespace in *texts, (source, names):
        scope = _Scope(namespace)
        statics |= scope.statics
        for definition in _definitions_in(text):
            if definition.name in definitions:
                raise SyntaxError(f"{definition.name} is defined twice")
            definitions[definition.name] = definition, scope
    program, seen = Program([], {}, {}), set[str]()

    def link(name: str, declaration: object) -> None:
        if name in seen:
            return
        seen.add(name)
        if name in definitions:
            lowering = _Lowering(*definitions[name])
            for used, value in lowering.globals.items():
                link(used, value)
            program.functions.append(lowering.function)
        elif name in statics:
            program.statics[name] = statics[name]
        elif isinstance(declaration, FunctionType | Variable):
            program.declarations[name] = declaration

    for root in roots:
        link(root, None)
    return program


def _definitions_in(text: str) -> Iterator[ast.FunctionDef]:
    """Yields the functions whose body is more than a docstring or an ellipsis."""
    for top in statements_in(text):
        if isinstance(top, ast.FunctionDef) and not all(map(_is_constant, top.body)):
            yield top


def _is_constant(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


class _Field(NamedTuple):
    load: str
    number: int  # of such elements before it


def _layout(struct: type) -> dict[str, _Field]:
    """Each field takes a word, unless it has a value in its class, which is then its offset."""
    layout = {}
    for number, (name, kind) in enumerate(fields_of(struct).items()):
        offset = getattr(struct, name, None)
        offset = offset if isinstance(offset, int) else number * WORD_BYTES
        load, nbytes = ("load_int32", 4) if kind == Int32 else ("load", WORD_BYTES)
        layout[name] = _Field(load, offset // nbytes)
    return layout


class _Scope:
    """A module's global names, and the structs among them."""

    def __init__(self, names: Mapping[str, object]) -> None:
        self.names = names
        self.statics: dict[str, int] = {}
        # By the name of the class, or of a global of that class.
        self._structs: dict[str, dict[str, _Field]] = {}
        for name, value in names.items():
            if isinstance(value, Variable) and value.length:
                self.statics[name] = value.length
            struct = value.struct if isinstance(value, Variable) else value
            if isinstance(struct, type):
                self._structs[name] = _layout(struct)

    def field(self, name: str, owner: str | None) -> _Field:
        own = self._structs.get(owner or "")
        structs = [own] if own else self._structs.values()
        fields = {struct[name] for struct in structs if name in struct}
        if len(fields) != 1:
            raise SyntaxError(f"{len(fields)} structs have a field named {name}")
        return fields.pop()


def _call(name: str, *operands: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name), [*operands], [])


class _Lowering:
    """Lowers one function, and notes the global names that it uses."""

    def __init__(self, definition: ast.FunctionDef, scope: _Scope) -> None:
        self._scope, self._arrays = scope, dict[str, int]()
        # Each local name, with its annotation.
        self._locals: dict[str, str | None] = {
            parameter.arg: getattr(parameter.annotation, "id", None)
            for parameter in definition.args.args
        }
        self.globals: dict[str, object] = {}
        parameters = {
            name: scope.names.get(annotation or "", int)
            for name, annotation in self._locals.items()
        }
        body = self._block(definition.body)
        others = [*self._locals][len(parameters) :]
        variables = [name for name in others if name not in self._arrays]
        is_noinline = "noinline" in map(ast.unparse, definition.decorator_list)
        self.function = Function(
            definition.name, parameters, variables, self._arrays, body, is_noinline
        )

    def _block(self, body: Sequence[ast.stmt]) -> list[ast.stmt]:
        return [lowered for statement in body for lowered in self._statement(statement)]

    def _statement(self, statement: ast.stmt) -> list[ast.stmt]:
        match statement:
            case ast.Assign([target], value):
                return self._assignment(target, value)
            case ast.AnnAssign(ast.Name(name), ast.Name(kind), ast.expr() as value):
                self._locals[name] = kind
                return self._assignment(statement.target, value)
            case ast.AugAssign(target, operation, value):
                return self._assignment(target, ast.BinOp(target, operation, value))
            case ast.Expr(ast.Constant()):
                return []
            case ast.Expr(value):
                return [ast.Expr(self._value(value))]
            case ast.Return(value):
                return [ast.Return(self._value(value or ast.Constant(0)))]
            case ast.If(test, body, otherwise):
                test = self._value(test)
                return [ast.If(test, self._block(body), self._block(otherwise))]
            case ast.While(test, body, []):
                return [ast.While(self._value(test), self._block(body), [])]
            case ast.For(
                ast.Name(name) as index,
                ast.Call(ast.Name("range"), [_] | [_, _] as bounds),
                body,
                [],
            ):
                *_, start, stop = ast.Constant(0), *bounds
                end = ast.Name(f"{name}_stop")
                step = ast.AugAssign(index, ast.Add(), ast.Constant(1))
                goes_on = ast.Compare(index, [ast.Lt()], [end])
                first = ast.Assign([end], stop), ast.Assign([index], start)
                return self._block([*first, ast.While(goes_on, [*body, step], [])])
        raise SyntaxError(f"the host DSL has no `{ast.unparse(statement)}`")

    def _assignment(self, target: ast.expr, value: ast.expr) -> list[ast.stmt]:
        value = self._value(value)
        if not isinstance(target, ast.Name):
            return [ast.Expr(_call("store", *self._place(target), value))]
        self._locals.setdefault(target.id, None)
        match value:
            case ast.Call(ast.Name("words"), [ast.Constant(int(length))]):
                self._arrays[target.id] = max(length, 1)
                return []
        return [ast.Assign([target], value)]

    def _place(self, node: ast.expr) -> list[ast.expr]:
        """Returns the address and the index of the word that a field or an item is."""
        match self._value(node):
            case ast.Call(ast.Name("load"), operands):
                return operands
        raise SyntaxError(f"`{ast.unparse(node)}` is no word in memory")

    def _global(self, node: ast.expr) -> tuple[str, object]:
        """Returns the name and value of a global, or of a member of a module or an enumeration."""
        match node:
            case ast.Name(name) if name not in self._locals:
                return name, self._scope.names.get(name)
            case ast.Attribute(owner, name):
                _, namespace = self._global(owner)
                if isinstance(namespace, ModuleType | type):
                    return name, getattr(namespace, name)
        return "", None

    def _value(self, node: ast.expr) -> ast.expr:
        match self._global(node):
            case _, int(number):
                return ast.Constant(int(number))
            case _, type() as struct:  # as `words` takes it
                return ast.Constant(words_in(struct))
            case name, value if name:
                self.globals[name] = value
                return ast.Name(name)
        match node:
            case ast.Name():
                return node
            case ast.Constant(int(number)):
                return ast.Constant(int(number))
            case ast.BinOp(a, operation, b):
                return ast.BinOp(self._value(a), operation, self._value(b))
            case ast.Subscript(address, index):
                return _call("load", self._value(address), self._value(index))
            case ast.Call(function, operands, []):
                return self._invocation(function, operands)
            case ast.Attribute(address, name):
                owner = getattr(address, "id", "")
                load, number = self._scope.field(name, self._locals.get(owner, owner))
                return _call(load, self._value(address), ast.Constant(number))
            case ast.Compare(a, [comparison], [b]):
                return ast.Compare(self._value(a), [comparison], [self._value(b)])
            case ast.IfExp(test, a, b):
                return ast.IfExp(*map(self._value, (test, a, b)))
            case ast.UnaryOp(ast.Not(), operand):
                return ast.Compare(self._value(operand), [ast.Eq()], [ast.Constant(0)])
            case ast.UnaryOp(ast.USub() | ast.Invert() as sign, operand):
                start = -1 if isinstance(sign, ast.Invert) else 0
                match operand := self._value(operand):
                    case ast.Constant(int(number)):
                        return ast.Constant(start - number)
                return ast.BinOp(ast.Constant(start), ast.Sub(), operand)
            case ast.BoolOp(connective, operands):
                is_and = isinstance(connective, ast.And)
                rest: ast.expr = ast.Constant(int(is_and))
                early = ast.Constant(int(not is_and))
                for operand in reversed(operands):
                    arms = (rest, early) if is_and else (early, rest)
                    rest = ast.IfExp(self._value(operand), *arms)
                return rest
        raise SyntaxError(f"the host DSL has no `{ast.unparse(node)}`")

    def _invocation(self, function: ast.expr, operands: list[ast.expr]) -> ast.Call:
        _, callee = self._global(function)
        if getattr(callee, "__annotations__", {}).get("place") == Place:
            address, index = self._place(operands[0])
            offset = ast.BinOp(index, ast.Mult(), ast.Constant(WORD_BYTES))
            place = ast.BinOp(address, ast.Add(), offset)
            operands = [place, *map(self._value, operands[1:])]
        else:
            operands = [*map(self._value, operands)]
        return ast.Call(self._value(function), operands, [])
