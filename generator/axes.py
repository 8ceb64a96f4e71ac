"""The rules of named axes, and the conditions and sizes that are computed before a call."""

import ast
from collections.abc import Collection, Iterator

from .document import Location
from .expressions import OUT, RESERVED, ROW_LENGTH, SIZE, PythonText
from .problems import TextError, suggest
from .rules import Mistake, at_key
from .schema import Spec

# The mapping from an axis to its size, in generated code. No spec can use the name.
SIZES = "_sizes"
_FUNCTIONS = "abs", "int", "max", "min"
_SYNTAX = (
    *(ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.Constant),
    *(ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod, ast.USub, ast.Not),
    *(ast.And, ast.Or, ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE),
)


def mistakes(spec: Spec) -> Iterator[Mistake]:
    if spec.axes:
        for rule in _owners, _names, _sources, _carries, _other_keys:
            yield from rule(spec)
        return
    places: list[Location] = [
        (key,) for key in ("sizes", "carry") if getattr(spec, key)
    ]
    inputs = enumerate(spec.inputs)
    places += [("inputs", at, "outside") for at, x in inputs if x.outside is not None]
    for where in places:
        remedy = "name them, as in axes: {x: [m, k], out: [m]}"
        yield at_key(where, f"'{where[-1]}' needs 'axes'", remedy)


def _owners(spec: Spec) -> Iterator[Mistake]:
    inputs, results = [input.name for input in spec.inputs], [*spec.outputs]
    for name in {*inputs} & {*results}:
        message = f"'{name}' names both an input and a result, so 'axes' cannot tell them apart"
        yield at_key(("results", name), message, "rename the result")
    strays = [name for name in spec.axes if name not in inputs + results]
    for name in strays:
        message = f"'{name}' is not an input or a result"
        yield at_key(("axes", name), message, suggest(name, inputs + results))
    for name in () if strays else inputs + results:
        if name not in spec.axes:
            remedy = f"add them; if it has only a batch, write {name}: []"
            yield at_key(("axes",), f"the axes of '{name}' are missing", remedy)


def _names(spec: Spec) -> Iterator[Mistake]:
    taken = {*spec.parameters, *spec.attrs, *spec.let, *spec.carry, *spec.results}
    taken |= {*RESERVED, OUT}
    places: list[tuple[Location, str]] = [
        (("sizes", name), name) for name in spec.sizes
    ]
    for owner in spec.axes:
        names = spec.axes_of(owner)
        places += [(("axes", owner, at), name) for at, name in enumerate(names)]
        is_computed = owner not in spec.parameters and not spec.external
        if len({*names}) < len(names) and is_computed:
            message = f"'{owner}' has two axes of one name"
            yield Mistake(("axes", owner), message, "name each axis of a result once")
    for where, name in places:
        if name in taken:
            taken.remove(name)
            message = f"'{name}' names an axis, and something else too"
            yield Mistake(where, message, "rename the axis", where[0] == "sizes")


def _sources(spec: Spec) -> Iterator[Mistake]:
    """Each axis gets its size from an input that is always passed, or else from `sizes`."""
    required = (input.name for input in spec.inputs if input.default is None)
    given = {axis for name in required for axis in spec.axes_of(name)}
    for axis in given & spec.sizes.keys():
        remedy = "drop it here; to check it, use 'requires'"
        yield at_key(("sizes", axis), f"an input gives the size of '{axis}'", remedy)
    for owner in spec.axes:
        for at, axis in enumerate(spec.axes_of(owner)):
            if axis not in given and axis not in spec.sizes:
                message = f"no required input gives the size of '{axis}'"
                otherwise = f"state it, as in sizes: {{{axis}: ...}}"
                remedy = suggest(axis, given, otherwise)
                yield Mistake(("axes", owner, at), message, remedy)


def _carries(spec: Spec) -> Iterator[Mistake]:
    first = next((carry.over for carry in spec.carry.values()), None)
    for name, carry in spec.carry.items():
        where = "carry", name, "over"
        if carry.over not in spec.axis_names:
            remedy = suggest(carry.over, spec.axis_names)
            yield Mistake(where, f"'{carry.over}' is not an axis", remedy)
        elif carry.over != first:
            message = f"an op's carries all pass along one axis, here '{first}'"
            yield Mistake(where, message, "move this one to an op of its own")


def _other_keys(spec: Spec) -> Iterator[Mistake]:
    places: list[Location] = [("python", "axis")] * bool(spec.python.axis)
    for at, input in enumerate(spec.inputs):
        places += [("inputs", at, "per")] * bool(input.per)
        if not input.is_passed:
            message = "an op with 'axes' has no position among its inputs"
            yield Mistake(("inputs", at), message, "an axis's name is its position")
    for name, result in spec.results.items():
        places += [
            ("results", name, key) for key in ("per", "at") if getattr(result, key)
        ]
        if not (result.expr or spec.external):
            yield at_key(("results", name), f"'{name}' has no 'expr'", "add one")
    for where in places:
        yield at_key(
            where, f"an op with 'axes' has no '{where[-1]}'", "drop one of them"
        )
    if spec.gradient and spec.expr and not spec.external:
        message = "the gradient of an op with 'axes' is always derived"
        yield at_key(("gradient",), message, "move it to a lane op, and call that")
    if "complex" in spec.types and not spec.external:
        message = "an op with 'axes' takes no complex numbers"
        yield Mistake(("types",), message, "drop 'complex'")
    if spec.external and spec.external.signature:
        message = "'axes' is its signature already"
        yield at_key(("external", "signature"), message, "drop 'signature'")


def read_function(text: str, spec: Spec, axes: Collection[str]) -> str:
    """Returns a size or a condition as a lambda, of the axes' sizes, the scalars and the attrs."""
    source = PythonText(text)
    names = [*(spec.scalars if spec.axes else ()), *spec.attrs]

    def checked(node: ast.AST, offset: int) -> ast.AST:
        offset = source.offset_of(node) if isinstance(node, ast.expr) else offset
        match node:
            case ast.Call(ast.Name(callee), [ast.Name(axis)], []) if callee == SIZE:
                if axis not in axes:
                    remedy = suggest(axis, axes, "a size sees only earlier sizes")
                    raise TextError(offset, f"'{axis}' has no size here", remedy)
                return ast.Subscript(ast.Name(SIZES), ast.Constant(axis))
            case ast.Call(ast.Name(callee), args, []) if callee in _FUNCTIONS:
                return ast.Call(node.func, [checked(arg, offset) for arg in args], [])  # type: ignore[misc]
            case ast.Name(name) if name == ROW_LENGTH and not spec.axes:
                return ast.Subscript(ast.Name(SIZES), ast.Constant(name))
            case ast.Name(name) if name in spec.scalars and not spec.axes:
                remedy = "name its axes under 'axes', or give the scalar a 'domain'"
                raise TextError(offset, "a row op's condition reads no scalar", remedy)
            case ast.Name(name) if name in spec.axis_names:
                raise TextError(offset, f"'{name}' is an axis", f"write size({name})")
            case ast.Name(name) if name not in names:
                remedy = suggest(name, names, "use scalars, attrs and size(axis)")
                raise TextError(offset, f"'{name}' is not a scalar or an attr", remedy)
            case ast.Name():
                return node
        if not isinstance(node, _SYNTAX):
            remedy = (
                f"use + - * / // %, comparisons, size(axis), {', '.join(_FUNCTIONS)}"
            )
            raise TextError(offset, "this is not arithmetic on sizes", remedy)
        for field, value in ast.iter_fields(node):
            if isinstance(value, list):
                setattr(node, field, [checked(item, offset) for item in value])
            elif isinstance(value, ast.AST):
                setattr(node, field, checked(value, offset))
        return node

    body = ast.unparse(checked(source.tree, 0))
    return f"lambda {', '.join([SIZES, *names])}: {body}"
