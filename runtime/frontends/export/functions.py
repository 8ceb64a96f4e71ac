"""Writes an exported function in the host DSL: the tables of its parameters, and its entry points."""

import array
from collections.abc import Iterable, Sequence

from ...arrays.dlpack import data_type
from ...backends.packaging import checks
from ...backends.packaging.contract import Role
from .listing import Listing
from .signatures import Signature

# What `run_NAME` is given, beside the arguments. Each is a field of `checks.Call`.
_GIVEN = "wants_shapes", "host", "isa_level", "threads", "cache_bytes"


def tables(signature: Signature, labels: Sequence[int]) -> dict[str, bytes]:
    """The function's tables, by field of `checks.Call`. `labels` locate its parameters' names."""
    sizes = [size for parameter in signature.parameters for size in parameter.sizes]
    rows = (_row(signature, at, label) for at, label in enumerate(labels))
    words: dict[str, list[int]] = {
        "parameters": [word for row in rows for word in row],
        "fixed_sizes": [
            checks.NO_SIZE if fixed is None else fixed for fixed, *_ in sizes
        ],
        "size_variables": [
            -1 if variable is None else variable for _, variable, _ in sizes
        ],
        "may_broadcast": [size.may_broadcast for size in sizes],
    }
    return {field: array.array("q", table).tobytes() for field, table in words.items()}


def _row(signature: Signature, at: int, label: int) -> list[int]:
    parameter = signature.parameters[at]
    element, rank = parameter.element, len(parameter.sizes)
    row = {
        "role": parameter.role,
        "label": label,
        "variable": signature.variables.of_axes.get((at, 0), 0),
        "kind": rank | data_type(element) << 32,
        "ndim": rank,
        "first_axis": signature.first_axes[at],
        "element_bytes": element.block_bytes,
        "part_bytes": element.real.block_bytes,
        "alignment": parameter.alignment,
        "block_size": parameter.dtype.block_size,
        "block_bytes": parameter.dtype.block_bytes,
    }
    return [row[field] for field in checks.ParameterRow.__annotations__]


def define(
    listing: Listing,
    signature: Signature,
    first_parameter: int,
    table_fields: Iterable[str],
    specialisations: Sequence[str],
) -> None:
    """Defines `run_NAME`, which tries each specialisation's function in turn, and `describe_NAME`."""
    name, count = signature.name, len(signature.parameters)
    axes, results = signature.first_axes[-1], signature.having(Role.RESULT)
    longest = max(len(made.env.point) for made in signature.specialisations)
    arrays = {
        "passed": count * checks.PASSED_WORDS,
        "addresses": count,
        "sizes": axes,
        "steps": axes,
    }
    fields: dict[str, object] = {
        **{field: field for field in (*arrays, *_GIVEN)},
        **{field: f"{field}_{name}" for field in table_fields},
        "count": count,
        "first_parameter": first_parameter,
        "first_written": min(signature.having(Role.WRITTEN, Role.RESULT)),
        "first_result": count - len(results),
    }
    arrays |= {"call": checks.CALL_WORDS, "variables": longest}
    lines = [f"{local} = words({length})" for local, length in arrays.items()]
    lines += (f"call.{field} = {value}" for field, value in fields.items())
    if signature.exported.weights:
        lines.append(
            "if not (wants_shapes or weights(host)): return Failure.NO_WEIGHTS"
        )
    reading = f"read_arguments(call, arguments, variables, {signature.variables.sizes})"
    lines.append(f"if not {reading}: return call.error")
    for function in specialisations:
        lines += f"done = {function}(call, variables)", "if done != MISSED: return done"
    lines.append("return Failure.NOT_SERVED")
    listing.define(f"run_{name}", ", ".join(["arguments", *_GIVEN]), lines)
    lines = [
        f"if index < 0 or index >= {count}: return 0",
        f"parameter = parameters_{name} + index * {checks.PARAMETER_WORDS} * WORD_BYTES",
        "if label: label[0] = text + parameter.label",
        f"return describe(parameter, fixed_sizes_{name}, tensor)",
    ]
    listing.define(f"describe_{name}", "index, label, tensor", lines)
