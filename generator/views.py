"""What the templates print: each piece of a spec, spelled as Python source."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from . import layouts
from .blocks import BlockDefinition, Stage
from .catalog import Catalog
from .definition import Definition
from .formulas import Formula, Resolved, python_number
from .schema import Accuracy, Domain, Input, Scalar, Spec


class Function(NamedTuple):
    name: str
    parameters: str
    docstring: str
    call: str
    returns: str = "_A"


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


def untyped_parameters(definition: Definition, suffix: str = "") -> str:
    return ", ".join(f"{name}: Any" for name in definition.arguments_of(suffix))


def _built(kind: str, *first: str, **fields: object) -> str:
    """A call, less the fields that are left at their defaults."""
    given = (f"{name}={value}" for name, value in fields.items() if value)
    return f"{kind}({', '.join([*first, *given])})"


def result_tuples(catalog: Catalog) -> dict[str, list[str]]:
    """For each function with several results, the name of its tuple and their names."""
    specs = (op.definition.spec for op in catalog.ops)
    several = (it for it in specs if it.has_function and len(it.results) > 1)
    return {f"{spec.op}Results": list(spec.results) for spec in several}


def aliases(catalog: Catalog) -> dict[tuple[str, str], Definition]:
    definitions = [op.definition for op in catalog.ops]
    return {alias: each for each in definitions for alias in each.aliases}


def op_fields(op: Resolved, catalog: Catalog) -> dict[str, str]:
    """The arguments of the op's `Op(...)`, less those left at their defaults."""
    name, spec = op.definition.name, op.definition.spec

    def constant_name(callee: str) -> str:
        return catalog.callee(op.definition, callee).definition.constant

    formulas = {lane: form.name for form in op.formulas for lane in form.lanes}
    attrs = [f"Attr({attr!r}, {choices!r})" for attr, choices in spec.attrs.items()]
    operator = op.definition.operator
    general = catalog.overloads.get((operator, None)) if operator else None
    fields = {
        "name": repr(name),
        "kind": f"TraceOpKind.{spec.op}",
        "package": "_PACKAGE",
        "tables": "_TABLES",
        "parameters": as_tuple(_parameters(op)),
        "accepts": repr(spec.accepts),
        "eager": f"_eager.{name}_eager",
        "attrs": attrs and as_tuple(attrs),
        "result": spec.result and repr(spec.result),
        "formulas": formulas and _as_dict(formulas),
        "gradients": op.gradients
        and _as_dict({name: form.name for name, form in op.gradients.items()}),
        "results": (spec.results or op.has_pieces) and as_tuple(_results(op)),
        "reducer": (it := spec.combines)
        and _built(
            "Reducer",
            python_number(it.identity),
            constant_name(it.combine),
            scans=bool(spec.scan),
        ),
        "external": spec.external and _external(op.definition),
        "complex": spec.complex and _complex(op.definition),
        "reduces": op.reduces,
        "per_row": op.per_row,
        **{key: it and repr(it) for key, it in spec.rows.model_dump().items()},
        "shortcuts": spec.shortcuts
        and f"{{{', '.join(_shortcuts(spec, constant_name))}}}",
        "substitutes": spec.substitutes
        and _as_dict(
            {key: constant_name(other) for key, other in spec.substitutes.items()}
        ),
        "propagates_nans": spec.propagates_nans,
        "fusion_names": spec.fusion_names and repr(spec.fusion_names),
        **_accuracies(spec.accuracy),
        "keywords": spec.aliases.keywords,
        "opmath": _opmath((general or op.definition).spec),
        "operator": operator and repr(operator.method),
        "compares": operator and operator.compares,
        "stands_for": general and general.name != name and repr(general.name),
    }
    return {key: str(value) for key, value in fields.items() if value}


def block_fields(block: BlockDefinition) -> dict[str, str]:
    """The arguments of its `Block(...)`, less those left at their defaults."""
    spec = block.spec
    fields = {
        "name": repr(block.name),
        "package": "_PACKAGE",
        "elements": spec.block.elements,
        "nbytes": spec.block.bytes,
        "fields": _as_dict({name: _field(block, name) for name in spec.fields}),
        **{name: _stage(each) for name, each in block.readers.items()},
        "code": block.code and repr(block.code),
        "encoder": as_tuple(map(_stage, block.encoder)) if block.encoder else None,
        "gguf": spec.gguf,
    }
    return {key: str(value) for key, value in fields.items() if value is not None}


def formula(source: Formula) -> str:
    """The assignment that defines a formula, with each node's number beside it."""
    lines = []
    for number, (form, args, detail, _) in enumerate(source.nodes):
        lines.append(f"    ({form!r}, {args}, {detail or None}),  # {number}\n")
    return f"{source.name} = Formula(lambda: (\n{''.join(lines)}))"


def _field(block: BlockDefinition, name: str) -> str:
    spec, field = block.spec, block.spec.fields[name]
    pieces = [layouts.piece_of(each, spec) for each in layouts.places_of(field)]
    half = 1 << sum(each.bits for each in pieces) - 1
    zero = -min(field.values) if field.values else half * field.signed or field.zero
    return _built(
        "Field",
        str(layouts.span_of(field, spec)),
        as_tuple(f"Piece{tuple(each)}" for each in pieces),
        dtype=field.type and repr(field.type),
        flip=half * field.signed,
        table=tuple(each + zero for each in field.values),
        zero=zero,
    )


def _stage(stage: Stage) -> str:
    first = repr(stage.name), stage.formula.name, repr(stage.arguments)
    return _built(
        "Stage", *first, span=stage.span > 1 and stage.span, is_level=stage.is_level
    )


def _accuracies(stated: Accuracy | None) -> dict[str, str]:
    bounds = {"accuracy": stated, "float64_accuracy": stated and stated.in_float64}
    return {
        name: f"Accuracy({it.ulp}, {it.rtol}, {it.atol})"
        for name, it in bounds.items()
        if it
    }


def _domain(domain: Domain) -> str:
    low, high = map(python_number, domain.range)
    return f"Domain({low}, {high}, whole={domain.whole})"


def _results(op: Resolved) -> Iterator[str]:
    spec = op.definition.spec
    if not spec.results:
        yield _built(
            "Result", dtype=spec.result and repr(spec.result), **op.outputs[0]._asdict()
        )
    for (name, result), output in zip(spec.results.items(), op.outputs, strict=False):
        named = result.model_dump(include={"dtype", "into", "at"}, exclude_none=True)
        yield _built(
            "Result",
            repr(name),
            **{key: repr(value) for key, value in named.items()},
            **output._asdict(),
            drops_axis=bool(result.per),
            **_accuracies(result.accuracy),
        )


def _function_names(definition: Definition, *suffixes: str) -> dict[str, str]:
    defined = (each for each in suffixes if each in definition.functions)
    return {each: f"_eager.{definition.name}_{each}" for each in defined}


def _opmath(spec: Spec) -> dict[str, tuple[int, ...]]:
    position = list(spec.defaults).index
    return {
        device: (*map(position, names),)
        for device, names in spec.aliases.opmath
        if names
    }


def _external(definition: Definition) -> str:
    external = definition.spec.external
    assert external
    *inputs, result = definition.core_axes
    forms = _function_names(definition, "numpy", "torch")
    flags = external.model_dump(include={"autocast", "inline"})
    return _built("External", repr(tuple(inputs)), repr(result), **forms, **flags)


def _complex(definition: Definition) -> str | None:
    form = definition.spec.complex
    assert form
    domains = {name: _domain(each) for name, each in form.domain.items()}
    text = _built(
        "Complex",
        eager=_function_names(definition, "complex").get("complex"),
        domains=domains and _as_dict(domains),
        **_accuracies(form.accuracy),
    )
    return None if text == "Complex()" else text


def _shortcuts(spec: Spec, constant_name: Callable[[str], str]) -> Iterator[str]:
    for operand, ops in spec.shortcuts.items():
        position = list(spec.defaults).index(operand)
        for number, name in ops.items():
            if isinstance(number, tuple):
                key = f'Domain({python_number(*number)}, float("inf"), False)'
            else:
                key = python_number(number)
            yield f"({position}, {key}): {constant_name(name)}"


def _default(parameter: Input | Scalar) -> str:
    default = parameter.default
    if default is None:
        return ""
    return python_number(int(default) if parameter.type == "int" else default)


def _parameters(op: Resolved) -> Iterator[str]:
    spec = op.definition.spec
    for name, each in spec.parameters.items():
        yield _built(
            "Parameter",
            repr(name),
            is_scalar=name in spec.scalars,
            is_condition=each.type == "bool",
            default=_default(each),
            domain=name in spec.domain and _domain(spec.domain[name]),
            is_integer=each.type in ("int", "position"),
            is_position=each.type == "position",
            is_address=name in spec.addresses,
            per_row=isinstance(each, Input) and bool(each.per),
            split=op.splits.get(name),
            is_weak=isinstance(each, Input) and each.weak,
        )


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


def numpy_methods(catalog: Catalog) -> list[str]:
    """The aliases that are methods of NumPy's arrays, and not of tensors already."""
    names = {name for library, name in aliases(catalog) if library == "numpy"}
    return sorted(names & {*dir(np.ndarray)} - {*named_methods(catalog)})


def _function(op: Resolved, name: str, doc: str, into: str | None) -> Function:
    spec = op.definition.spec
    declared: dict[str, str] = {into: "_A"} if into else {}
    kind = "_Operand" if into else "_A | _Number"
    positions = {each.name for each in spec.inputs if each.type == "position"}
    for input in spec.inputs:
        optional = "" if input.default is None else " | None = None"
        if input.name not in positions:
            declared.setdefault(input.name, kind + optional)
    options = _axis_options(op)
    declared |= options
    for scalar, each in spec.scalars.items():
        declared[scalar] = " = ".join(filter(None, ["_Number", _default(each)]))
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
    operands = as_tuple("None" if it in positions else it for it in spec.parameters)
    common = f"_ops.{op.definition.constant}, {operands}, {as_tuple(spec.attrs)}"
    call = f"_link.apply({common}, {into})"
    if options:
        call = f"_link.along({common}, {', '.join(f'{it}={it}' for it in options)})"
    function = Function(name, ", ".join(parameters), docstring(doc), call)
    if len(spec.results) <= 1:
        return function
    returns = f"{spec.op}Results"
    call = f"{returns}._make(_cast(_Any, {call}))"
    return function._replace(call=call, returns=f"{returns}[_A]")


def _axis_options(op: Resolved) -> dict[str, str]:
    spec = op.definition.spec
    annotations = {
        "axis": f"_Axes = {-1 if spec.python.axis == 'last' else None}",
        "keepdims": "_Flag = False",
        "dtype": "_DTypeLike = None",
    }
    return {name: annotations[name] for name in op.axis_parameters}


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
