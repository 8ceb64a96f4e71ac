"""A typical call of an op, for the commands that are told only its name."""

import inspect
from collections.abc import Callable

import lanefuse as lf
from lanefuse.generated import link
from lanefuse.generated.model import Op, Parameter
from lanefuse.generated.ops import STORE_OP

# A function that records something, and its arguments.
Example = tuple[Callable[..., object], list[object]]


def usual_dtype(op: Op) -> str:
    usual = {"float": "float32", "int": "int32", "bool": "bool"}
    return next(usual[kind] for kind in usual if kind in op.accepts)


def of_op(op: Op, dtype: str, shape: tuple[int, ...]) -> Example:
    """It works along the last axis, and each attribute has its first choice."""
    attrs = tuple(each.choices[0] if each.choices else "float16" for each in op.attrs)
    rows, is_whole = shape[:-1], lf.empty((), dtype, "cpu").dtype.category in (
        "int",
        "bool",
    )

    def example(parameter: Parameter) -> object:
        if parameter.is_scalar:
            return 7 if is_whole or parameter.is_integer else 7.0
        pieces = parameter.split.pieces if parameter.split else 1
        own = *rows, *(length * pieces for length in shape[-1:])
        is_index = parameter.name in (each.at for each in op.results)
        if op.external:
            own = shape[-1:] * len(op.external.inputs[op.parameters.index(parameter)])
        elif parameter.per_row or is_index:
            own = rows
        elif op.reduces and parameter.default is not None:  # a weight for each column
            own = own[-1:]
        kind = "bool" if parameter.is_condition else dtype
        return lf.empty(
            own, "int64" if parameter.is_integer or is_index else kind, "cpu"
        )

    given = {it.name: example(it) for it in op.parameters if not it.is_position}
    if op is STORE_OP:
        given["into"] = lf.empty(shape, dtype, "cpu")

    def function(*arguments: object) -> object:
        named = dict(zip(given, arguments, strict=True))
        operands = tuple(named.get(each.name) for each in op.parameters)
        apply: Callable[..., object] = link.apply
        return apply(op, operands, attrs, named["into"] if op is STORE_OP else None)

    parameters = [
        inspect.Parameter(it, inspect.Parameter.POSITIONAL_ONLY) for it in given
    ]
    vars(function)["__signature__"] = inspect.Signature(parameters)
    return function, [*given.values()]
