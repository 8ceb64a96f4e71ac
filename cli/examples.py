"""A typical call of an op, for the commands that are told only its name."""

import inspect
from collections.abc import Callable

from numpy.random import default_rng

import lanefuse as lf
from lanefuse.generated import link
from lanefuse.generated.model import Op, Parameter
from lanefuse.generated.ops import STORE_OP
from lanefuse.runtime.core.dtypes import as_dtype

from . import named_axes

# A function that records something, and its arguments.
Example = tuple[Callable[..., object], list[object]]


def usual_dtype(op: Op) -> str:
    usual = {"float": "float32", "int": "int32", "bool": "bool"}
    return next(usual[kind] for kind in usual if kind in op.accepts)


def of_op(op: Op, dtype: str, shape: tuple[int, ...]) -> Example:
    """A call of an op along the last axis, with the first choice of each attr."""
    attrs = tuple(attr.choices[0] if attr.choices else "float16" for attr in op.attrs)
    rows, is_whole = shape[:-1], as_dtype(dtype).category in ("int", "bool")

    drawn = op.axes and named_axes.draw(op, attrs, named_axes.TYPICAL, default_rng(0))

    def example(parameter: Parameter) -> object:
        named = drawn.operands[op.parameters.index(parameter)] if drawn else None
        if isinstance(named, int):
            return named
        if parameter.is_scalar and op.axes:
            return parameter.default or 1.0
        if parameter.is_scalar:
            return 7 if is_whole or parameter.is_integer else 7.0
        pieces = parameter.split.pieces if parameter.split else 1
        own = *rows, *(length * pieces for length in shape[-1:])
        is_index = parameter.name in (result.at for result in op.results)
        if named is not None:
            # The first input's other axes are a batch.
            batch = max(len(shape) - len(named), 0) * (parameter is op.parameters[0])
            own = *shape[:batch], *named
        elif op.external:
            own = shape[-1:] * len(op.external.inputs[op.parameters.index(parameter)])
        elif parameter.per_row or is_index:
            own = rows
        elif op.reduces and parameter.default is not None:  # It weighs each column.
            own = own[-1:]
        kind = "bool" if parameter.is_condition else dtype
        kind = "int64" if parameter.is_integer or is_index else kind
        return lf.empty(own, kind, "cpu")

    given = {role.name: example(role) for role in op.parameters if not role.is_position}
    if op is STORE_OP:
        given["into"] = lf.empty(shape, dtype, "cpu")

    def function(*arguments: object) -> object:
        named = dict(zip(given, arguments, strict=True))
        operands = tuple(named.get(role.name) for role in op.parameters)
        apply: Callable[..., object] = link.apply
        return apply(op, operands, attrs, named["into"] if op is STORE_OP else None)

    positional = inspect.Parameter.POSITIONAL_ONLY
    parameters = [inspect.Parameter(name, positional) for name in given]
    vars(function)["__signature__"] = inspect.Signature(parameters)
    return function, [*given.values()]
