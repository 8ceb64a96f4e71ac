"""Each op's Python function: its signature and its docstring."""

from collections.abc import Iterator
from typing import NamedTuple

from .catalog import Catalog
from .formulas import Resolved
from .schema import Input, Spec
from .value_types import DTYPE_NAMES
from .views import Code, default_of, docstring


class Function(NamedTuple):
    name: str
    parameters: str
    docstring: str
    call: str
    returns: str
    # What it returns for NumPy's arrays, if their type, which has a dtype, is another.
    returns_in_numpy: str | None

    @property
    def parameters_in_numpy(self) -> str:
        has_own = "NumPyT" in (self.returns_in_numpy or "")
        return self.parameters.replace(
            "ArrayT", "NumPyT" if has_own else "NDArray[_Any]"
        )


def result_tuples(catalog: Catalog) -> dict[str, list[str]]:
    """For each function with several results, the name of its tuple and their names."""
    specs = (op.spec for op in catalog.ops)
    several = (spec for spec in specs if spec.has_function and len(spec.results) > 1)
    return {f"{spec.op}Results": list(spec.results) for spec in several}


def meanings(spec: Spec) -> tuple[dict[str, str], dict[str, str]]:
    """What there is to say of each argument and of each result, beyond its name."""

    def text(doc: str | None, *facts: object) -> str:
        known = ", ".join(str(fact) for fact in facts if fact)
        return " ".join([*(doc or "").split(), *[f"({known})"] * bool(known)])

    def shape(name: str) -> str | None:
        return (
            f"[{', '.join(['...', *spec.axes[name]])}]" if name in spec.axes else None
        )

    arguments, results = {}, {}
    for name, role in spec.parameters.items():
        is_per_row = isinstance(role, Input) and role.per and "one for each row"
        is_written = any(x.into == name for x in spec.results.values()) and "written"
        if role.type != "position":
            arguments[name] = text(
                role.doc, role.type, is_per_row, shape(name), is_written
            )
    for name, result in spec.outputs.items():
        place = result.into and f"written into {result.into}"
        dtype = f"in {result.dtype}" if result.dtype in spec.attrs else result.dtype
        results[name] = text(result.doc, dtype, shape(name), place)
    return arguments, results


def described(spec: Spec, doc: str) -> str:
    sections = [doc.strip()]
    for title, entries in zip(("Args", "Returns"), meanings(spec), strict=True):
        if lines := [f"    {name}: {text}" for name, text in entries.items() if text]:
            sections.append("\n".join([f"{title}:", *lines]))
    return "\n\n".join(sections)


def functions(catalog: Catalog) -> Iterator[Function]:
    for op in catalog.ops:
        definition, spec = op.definition, op.spec
        if not spec.has_function:
            continue
        yield _function(op, definition.name, spec.doc, spec.python.destination)
        if spec.python.inplace and not definition.operator:
            first = spec.inputs[0].name
            doc = f"Like {definition.name}, but writes the result into {first}."
            yield _function(op, f"{definition.name}_", doc, first)


def _function(op: Resolved, name: str, doc: str, into: str | None) -> Function:
    spec = op.spec
    declared: dict[str, str] = {into: "ArrayT"} if into else {}
    kind = "Operand" if into else "ArrayT | Number"
    positions = {input.name for input in spec.inputs if not input.is_passed}
    for input in spec.inputs:
        optional = "" if input.default is None else " | None = None"
        if input.name not in positions:
            declared.setdefault(input.name, kind + optional)
    options = {
        "axis": f"Axes = {-1 if spec.python.axis == 'last' else None}",
        "keepdims": "Flag = False",
        "dtype": "DTypeLike = None",
    }
    declared |= {key: options[key] for key in op.axis_parameters}
    for key, scalar in spec.scalars.items():
        declared[key] = " = ".join(filter(None, ["Number", default_of(scalar)]))
    for attr, choices in spec.attrs.items():
        literal = choices and f"Literal{[*choices]} = {choices[0]!r}"
        declared[attr] = literal or "DTypeLike"

    has_axis = bool(op.axis_parameters)
    parameters: list[str] = []
    for parameter, annotation in declared.items():
        follows_optional = any("=" in earlier for earlier in parameters)
        follows_axis = has_axis and any(text.startswith("axis:") for text in parameters)
        is_keyword = follows_axis or follows_optional and "=" not in annotation
        is_keyword = is_keyword or parameter == "axis" and spec.rows.contracts
        if is_keyword and "*" not in parameters:
            parameters.append("*")
        parameters.append(f"{parameter}: {annotation}")
    operands = tuple(None if key in positions else Code(key) for key in spec.parameters)
    attrs = tuple(map(Code, spec.attrs))
    common = f"_ops.{op.definition.constant}, {operands}, {attrs}"
    call = f"_link.apply({common}, {into})"
    if has_axis:
        keywords = ", ".join(f"{key}={key}" for key in op.axis_parameters)
        call = f"_link.along({common}, {keywords})"
    types = [_numpy_type(result.dtype, spec) for result in spec.outputs.values()]
    usual, typed = "ArrayT", types[0] or "ArrayT"
    if types[1:]:
        call = f"{spec.op}Results._make(_cast(_Any, {call}))"
        usual = f"{spec.op}Results[{', '.join(['ArrayT'] * len(types))}]"
        typed = f"{spec.op}Results[{', '.join(x or 'ArrayT' for x in types)}]"
    text = docstring(described(spec, doc))
    in_numpy = (
        typed.replace("ArrayT,", "NumPyT,").replace("ArrayT]", "NumPyT]")
        if any(types) and not into
        else None
    )
    return Function(name, ", ".join(parameters), text, call, usual, in_numpy)


def _numpy_type(dtype: str | None, spec: Spec) -> str | None:
    """The type of a result for NumPy's arrays, unless it is theirs."""
    if dtype is None:
        return None
    is_numpys = dtype in DTYPE_NAMES and dtype not in spec.attrs
    is_numpys &= not dtype.startswith(("bfloat", "float8"))
    return f"NDArray[_np.{dtype}]" if is_numpys else "NDArray[_Any]"
