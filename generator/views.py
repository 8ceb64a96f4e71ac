"""What the templates print: each piece of a spec, spelled as Python source."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from .catalog import Catalog
from .formulas import Resolved, python_number
from .schema import Bound, Spec


class Function(NamedTuple):
    name: str
    parameters: str
    docstring: str
    call: str


class Method(NamedTuple):
    name: str
    general: str
    with_number: str | None = None
    is_unary: bool = False


def docstring(text: str) -> str:
    """A docstring that holds `text` as text, whatever it contains."""
    escaped = "".join(
        char if char.isprintable() and char not in '\\"' else _escape(char)
        for char in text.strip()
    )
    if escaped.endswith('"'):  # black would pad it with a space
        escaped = escaped[:-1] + "x22"
    return f'"""{escaped}"""'


def _escape(char: str) -> str:
    return {"\n": "\n    ", '"': '\\"'}.get(char) or ascii(char)[1:-1]


def comment(text: str) -> str:
    return ascii(text)[1:-1]


def as_tuple(items: Iterable[str]) -> str:
    listed = list(items)
    return f"({listed[0]},)" if len(listed) == 1 else f"({', '.join(listed)})"


def _as_dict(items: Mapping[str, str]) -> str:
    return "{" + ", ".join(f"{key!r}: {value}" for key, value in items.items()) + "}"


def untyped_parameters(spec: Spec) -> str:
    return ", ".join(f"{name}: Any" for name in [*spec.defaults, *spec.attrs])


def op_fields(op: Resolved, catalog: Catalog) -> dict[str, str]:
    """The arguments of the op's `Op(...)`, less those left at their defaults."""
    name, spec = op.definition.name, op.definition.spec

    def constant_name(callee: str) -> str:
        return catalog.callee(op.definition, callee).definition.constant

    formulas = {lane: each.function for each in op.formulas for lane in each.lanes}
    attrs = [f"Attr({attr!r}, {choices!r})" for attr, choices in spec.attrs.items()]
    operator = op.definition.operator
    general = catalog.overloads.get((operator, None)) if operator else None
    fields = {
        "name": repr(name),
        "kind": f"TraceOpKind.{spec.op}",
        "package": "_PACKAGE",
        "tables": "_TABLES",
        "parameters": as_tuple(_parameters(spec)),
        "accepts": repr(tuple(spec.types)),
        "eager": f"_eager.{name}_eager",
        "attrs": attrs and as_tuple(attrs),
        "result": spec.result and repr(spec.result),
        "formulas": formulas and _as_dict(formulas),
        "reducer": spec.reduce
        and f"Reducer({python_number(spec.reduce.identity)}, {constant_name(spec.reduce.combine)})",
        "reduces": op.reduces,
        "per_row": op.per_row,
        **spec.rows.model_dump(),
        "shortcuts": spec.shortcuts
        and f"{{{', '.join(_shortcuts(spec, constant_name))}}}",
        "fusion_names": spec.fusion_names and repr(spec.fusion_names),
        "accuracy": spec.accuracy and _accuracy(spec.accuracy),
        "float64_accuracy": spec.accuracy and _accuracy(spec.accuracy.in_float64),
        "compares": operator and operator.compares,
        "stands_for": general and general.name != name and repr(general.name),
    }
    return {key: str(value) for key, value in fields.items() if value}


def _accuracy(bound: Bound) -> str:
    return f"Accuracy({bound.ulp}, {bound.rtol}, {bound.atol})"


def _shortcuts(spec: Spec, constant_name: Callable[[str], str]) -> Iterator[str]:
    for operand, ops in spec.shortcuts.items():
        position = list(spec.defaults).index(operand)
        for number, name in ops.items():
            yield f"({position}, {python_number(number)}): {constant_name(name)}"


def _parameters(spec: Spec) -> Iterator[str]:
    conditions = {input.name for input in spec.inputs if input.type}
    for name, default in spec.defaults.items():
        fields = [repr(name)]
        if name in spec.scalars:
            fields.append("is_scalar=True")
        if name in conditions:
            fields.append("is_condition=True")
        if default is not None:
            fields.append(f"default={python_number(default)}")
        if domain := spec.domain.get(name):
            low, high = map(python_number, domain.range)
            fields.append(f"domain=Domain({low}, {high}, whole={domain.whole})")
        yield f"Parameter({', '.join(fields)})"


def functions(catalog: Catalog) -> Iterator[Function]:
    for op in catalog.ops:
        definition, spec = op.definition, op.definition.spec
        if not spec.has_function:
            continue
        yield _function(op, definition.name, spec.doc, spec.python.destination)
        if spec.python.inplace and not definition.operator:
            first = spec.inputs[0].name
            doc = f"Like {definition.name}, but writes the result into {first}."
            yield _function(op, f"{definition.name}_", doc, first)


def named_methods(catalog: Catalog) -> list[str]:
    return [
        op.definition.name for op in catalog.ops if op.definition.spec.python.method
    ]


def _function(op: Resolved, name: str, doc: str, into: str | None) -> Function:
    spec = op.definition.spec
    declared: dict[str, str] = {into: "_A"} if into else {}
    kind = "_Operand" if into else "_A | _Number"
    for input in spec.inputs:
        optional = "" if input.default is None else " | None = None"
        declared.setdefault(input.name, kind + optional)
    options = _axis_options(op)
    declared |= options
    for scalar, default in spec.scalars.items():
        value = "" if default is None else f" = {python_number(default)}"
        declared[scalar] = f"_Number{value}"
    for attr, choices in spec.attrs.items():
        declared[attr] = (
            f"_Literal{list(choices)} = {choices[0]!r}" if choices else "_DTypeLike"
        )

    parameters: list[str] = []
    for parameter, annotation in declared.items():
        follows_optional = any("=" in earlier for earlier in parameters)
        follows_axis = options and any(each.startswith("axis:") for each in parameters)
        if "*" not in parameters and (
            follows_axis or follows_optional and "=" not in annotation
        ):
            parameters.append("*")
        parameters.append(f"{parameter}: {annotation}")
    common = f"_ops.{op.definition.constant}, {as_tuple(spec.defaults)}, {as_tuple(spec.attrs)}"
    call = (
        f"along({common}, {', '.join(options)})"
        if options
        else f"apply({common}, {into})"
    )
    return Function(name, ", ".join(parameters), docstring(doc), call)


def _axis_options(op: Resolved) -> dict[str, str]:
    spec = op.definition.spec
    annotations = {
        "axis": f"_Axes = {-1 if spec.python.axis == 'last' else None}",
        "keepdims": "_Flag = False",
        "dtype": "_DTypeLike = None",
    }
    return {
        name: annotations[name]
        for name in spec.axis_parameters[: None if op.per_row else 1]
    }


def methods(catalog: Catalog) -> Iterator[Method]:
    overloads = {key: f"ops.{op.constant}" for key, op in catalog.overloads.items()}
    for (operator, side), definition in sorted(
        catalog.overloads.items(), key=lambda item: item[1].name
    ):
        if side is not None:
            continue
        op, name = overloads[operator, None], operator.method
        if operator.arity == 1:
            yield Method(f"__{name}__", f"{op}, (self,)", is_unary=True)
            continue
        right, left = overloads.get((operator, "right")), overloads.get(
            (operator, "left")
        )
        operands = ", (self, other)"
        yield Method(f"__{name}__", op + operands, right and right + operands)
        if operator.is_arithmetic:
            yield Method(
                f"__r{name}__", f"{op}, (other, self)", left and left + operands
            )
            if definition.spec.python.inplace:
                operands += ", (), self"
                yield Method(f"__i{name}__", op + operands, right and right + operands)
