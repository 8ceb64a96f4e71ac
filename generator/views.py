"""What the templates print: each piece of a spec, as Python source."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from . import eager, layouts
from .block_schema import BlockField, BlockSpec
from .blocks import BlockDefinition, Stage
from .catalog import Catalog
from .definition import Definition
from .formulas import Resolved, python_number
from .schema import Accuracy, Domain, External, Input, Scalar, Spec


class Code(str):
    """Python source. It is its own repr, so that a tuple or a dict of it prints as source."""

    __repr__ = str.__str__


class Method(NamedTuple):
    name: str
    general: str
    with_number: str | None = None
    is_unary: bool = False


def docstring(text: str) -> str:
    """A docstring that holds `text` as text, whatever it contains."""
    escaped = "".join(map(_escape, text.strip()))
    if escaped.endswith('"'):  # Black would pad it with a space.
        escaped = escaped[:-1] + "x22"
    return f'"""{escaped}"""'


def _escape(char: str) -> str:
    if char.isprintable() and char not in '\\"':
        return char
    return {"\n": "\n    ", '"': '\\"'}.get(char) or ascii(char)[1:-1]


def comment(text: str) -> str:
    return ascii(text)[1:-1]


def untyped_parameters(definition: Definition, suffix: str = "") -> str:
    return ", ".join(f"{name}: Any" for name in definition.arguments_of(suffix))


def _number(value: float) -> Code:
    return Code(python_number(value))


def _built(kind: str, /, *args: object, **fields: object) -> Code:
    """A constructor's call, less the fields that are left at their defaults."""
    given = (f"{name}={value!r}" for name, value in fields.items() if value)
    return Code(f"{kind}({', '.join([*map(repr, args), *given])})")


def aliases(catalog: Catalog) -> dict[tuple[str, str], Definition]:
    return {name: op.definition for op in catalog.ops for name in op.definition.aliases}


def op_entry(op: Resolved, catalog: Catalog) -> Code:
    definition = op.definition
    spec, operator = definition.spec, definition.operator
    general = catalog.overloads.get((operator, None)) if operator else None

    def constant(callee: str) -> Code:
        return Code(catalog.finder(definition)(callee).definition.constant)

    reducer = totals = None
    combines = spec.reduce or spec.scan
    if combines and isinstance(combines.identity, list):
        identities = tuple(map(_number, combines.identity))
        totals = _built("Totals", identities, constant(combines.combine))
    elif combines and not isinstance(combines.identity, list):
        identity, combine = _number(combines.identity), constant(combines.combine)
        step = combines.step and constant(combines.step)
        fuses = {constant(term): constant(op) for term, op in combines.fuses.items()}
        further = {"scans": bool(spec.scan), "step": step, "fuses": fuses}
        further["quick_step"] = combines.quick_step and constant(combines.quick_step)
        reducer = _built("Reducer", identity, combine, **further)
    return _built(
        "Op",
        name=definition.name,
        kind=Code(f"TraceOpKind.{spec.op}"),
        package=Code("_PACKAGE"),
        tables=Code("_TABLES"),
        parameters=tuple(_parameters(op)),
        accepts=spec.accepts,
        eager=Code(f"_eager.{definition.name}_eager"),
        attrs=tuple(_built("Attr", *attr) for attr in spec.attrs.items()),
        result=spec.result,
        formulas={lane: Code(name) for name, _, lanes in op.formulas for lane in lanes},
        gradients={key: Code(name) for key, (name, *_) in op.gradients.items()},
        results=(spec.results or op.has_pieces) and tuple(_results(op)),
        reducer=reducer,
        totals=totals,
        axes=_axes(definition),
        requires=not spec.axes and _conditions(definition),
        external=_external(definition),
        complex=_complex(definition),
        reduces=op.reduces,
        per_row=op.per_row,
        **spec.rows.model_dump(),
        shortcuts={key: constant(name) for key, name in _shortcuts(spec)},
        substitutes={key: constant(name) for key, name in spec.substitutes.items()},
        propagates_nans=spec.propagates_nans,
        fusion_names=spec.fusion_names,
        **_accuracies(spec.accuracy),
        keywords=spec.aliases.keywords,
        overridable=tuple(spec.aliases.overridable),
        opmath=_opmath((general or definition).spec),
        operator=operator and operator.method,
        compares=operator and operator.compares,
        stands_for=general and general is not definition and general.name,
    )


def block_entry(block: BlockDefinition) -> Code:
    spec = block.spec
    return _built(
        "Block",
        name=block.name,
        package=Code("_PACKAGE"),
        elements=spec.block.elements,
        nbytes=spec.block.bytes,
        fields={name: _field(field, spec) for name, field in spec.fields.items()},
        **{name: _stage(stage) for name, stage in block.readers.items()},
        code=block.code,
        encoder=tuple(map(_stage, block.encoder)),
        gguf=spec.gguf is not None and _number(spec.gguf),
    )


def _field(field: BlockField, spec: BlockSpec) -> Code:
    pieces = [layouts.piece_of(place, spec) for place in layouts.places_of(field)]
    half = 1 << layouts.width_of(field) - 1
    values = layouts.table_of(field)
    zero = -min(*values, 0) if values else half * field.signed or field.zero
    return _built(
        "Field",
        layouts.values_span(field, spec),
        tuple(_built("Piece", *piece) for piece in pieces),
        dtype=field.type,
        flip=half * field.signed,
        table=tuple(value + zero for value in values),
        zero=zero,
        grid="".join(field.grid.split()),
        sign=field.sign and _field(field.sign, spec),
    )


def _stage(stage: Stage) -> Code:
    args = stage.name, Code(stage.formula.name), stage.arguments
    span = stage.span > 1 and stage.span
    return _built("Stage", *args, span=span, is_level=stage.is_level)


def _accuracies(stated: Accuracy | None) -> dict[str, Code]:
    bounds = {"accuracy": stated, "float64_accuracy": stated and stated.in_float64}
    return {
        name: _built("Accuracy", bound.ulp, bound.rtol, bound.atol)
        for name, bound in bounds.items()
        if bound
    }


def _domain(domain: Domain) -> Code:
    return _built("Domain", *map(_number, domain.range), Code(f"whole={domain.whole}"))


def _results(op: Resolved) -> Iterator[Code]:
    spec = op.spec
    if not spec.results:
        yield _built("Result", dtype=spec.result, **op.outputs[0]._asdict())
    for (name, result), output in zip(spec.results.items(), op.outputs, strict=False):
        yield _built(
            "Result",
            name,
            **result.model_dump(include={"dtype", "into", "at"}),
            **output._asdict(),
            drops_axis=bool(result.per),
            **_accuracies(result.accuracy),
        )


def _eager(definition: Definition, suffix: str) -> Code | None:
    is_defined = suffix in definition.functions
    return Code(f"_eager.{definition.name}_{suffix}") if is_defined else None


def _opmath(spec: Spec) -> dict[str, tuple[int, ...]]:
    position, opmath = list(spec.defaults).index, spec.aliases.opmath
    return {device: (*map(position, names),) for device, names in opmath if names}


def _conditions(definition: Definition) -> dict[str, Code]:
    return {text: Code(code) for text, code in definition.conditions.items()}


def _axes(definition: Definition) -> Code | None:
    spec, named = definition.spec, definition.core_axes
    if not spec.axes:
        return None
    inputs, results = named[: len(spec.inputs)], named[len(spec.inputs) :]
    sizes = {axis: Code(code) for axis, code in definition.sizes.items()}
    requires = _conditions(definition)
    return _built("Axes", tuple(inputs), tuple(results), sizes=sizes, requires=requires)


def _external(definition: Definition) -> Code | None:
    """With axes and no formula, an op is a call of its `eager`."""
    spec = definition.spec
    if not (spec.external or spec.axes and not (spec.expr or spec.results)):
        return None
    external = spec.external or External()
    *inputs, result = definition.core_axes[: len(spec.inputs) + 1]
    calls = {library: _eager(definition, library) for library in ("numpy", "torch")}
    flags = external.model_dump(include={"autocast", "inline"})
    return _built("External", tuple(inputs), result, **calls, **flags)


def _complex(definition: Definition) -> Code | None:
    if not (form := definition.spec.complex):
        return None
    function = _eager(definition, "complex")
    domains = {name: _domain(domain) for name, domain in form.domain.items()}
    bounds = _accuracies(form.accuracy)
    code = _built("Complex", eager=function, domains=domains, **bounds)
    return None if code == "Complex()" else code


def _shortcuts(spec: Spec) -> Iterator[tuple[tuple[int, Code], str]]:
    """Each operand's position and the numbers that it selects with, and the op to run."""
    for operand, ops in spec.shortcuts.items():
        for number, name in ops.items():
            if isinstance(number, tuple):
                key = _built("Domain", _number(*number), _number(math.inf), False)
            else:
                key = _number(number)
            yield (list(spec.defaults).index(operand), key), name


def default_of(parameter: Input | Scalar) -> Code | None:
    if (default := parameter.default) is None:
        return None
    return _number(int(default) if parameter.type == "int" else default)


def _parameters(op: Resolved) -> Iterator[Code]:
    spec = op.spec
    for name, parameter in spec.parameters.items():
        outside = parameter.outside if isinstance(parameter, Input) else None
        yield _built(
            "Parameter",
            name,
            is_scalar=name in spec.scalars,
            is_condition=parameter.type == "bool",
            default=default_of(parameter),
            domain=name in spec.domain and _domain(spec.domain[name]),
            is_integer=parameter.type in ("int", "position"),
            is_position=parameter.type == "position",
            is_address=name in spec.addresses,
            per_row=isinstance(parameter, Input) and bool(parameter.per),
            split=op.splits.get(name),
            is_weak=isinstance(parameter, Input) and parameter.weak,
            outside=None if outside is None else _number(outside),
        )


def named_methods(catalog: Catalog) -> list[str]:
    return [op.name for op in catalog.ops if op.spec.python.method]


def numpy_methods(catalog: Catalog) -> list[str]:
    """The aliases that are methods of NumPy's arrays, and not of tensors already."""
    names = {name for library, name in aliases(catalog) if library == "numpy"}
    return sorted(names & eager.array_members() - {*named_methods(catalog)})


def methods(catalog: Catalog) -> Iterator[Method]:
    overloads = {key: f"ops.{op.constant}" for key, op in catalog.overloads.items()}
    by_name = sorted(catalog.overloads.items(), key=lambda overload: overload[1].name)
    for (operator, side), definition in by_name:
        if side is not None:
            continue
        op, name = overloads[operator, None], operator.method
        if operator.arity == 1:
            yield Method(f"__{name}__", f"{op}, (self,)", is_unary=True)
            continue
        right = overloads.get((operator, "right"))
        left = overloads.get((operator, "left"))
        operands = ", (self, other)"
        yield Method(f"__{name}__", op + operands, right and right + operands)
        if operator.is_arithmetic:
            reflected = f"{op}, (other, self)"
            yield Method(f"__r{name}__", reflected, left and left + operands)
            if definition.spec.python.inplace:
                operands += ", (), self"
                yield Method(f"__i{name}__", op + operands, right and right + operands)
