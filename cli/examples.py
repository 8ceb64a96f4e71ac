"""Calls of an op for the commands: one that the command line spells out, or a typical one."""

import inspect
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click
from numpy.random import default_rng

import lanefuse as lf
from lanefuse.generated import link
from lanefuse.generated.model import Op, Parameter
from lanefuse.generated.ops import STORE_OP
from lanefuse.runtime.core import nesting
from lanefuse.runtime.core.dtypes import as_dtype
from lanefuse.runtime.core.layout import Shape

from . import named_axes
from .packages import function_of

# A function that records something, and its arguments.
Example = tuple[Callable[..., object], list[object]]

_SUBJECT = re.compile(r"(?:(\w+)\s*=)?\s*(.*?)(?:\((.*)\))?", re.DOTALL)


def split_subject(subject: str) -> tuple[str | None, str, str | None]:
    """The parts of [NAME=]WHAT[(EXAMPLE)]."""
    whole = subject.strip()
    parts = None if Path(whole).exists() else _SUBJECT.fullmatch(whole)
    return (parts[1], parts[2], parts[3]) if parts else (None, whole, None)


def read_example(example: str) -> tuple[tuple[Any, ...], dict[str, Any]]:
    """The arguments in a text such as `float32[4, 64], eps=1e-5`. Its arrays are empty."""
    try:
        code = f"(lambda *args, **keywords: (args, keywords))({example})"
        call = eval(code, {"__builtins__": {}}, _DTypes())
    except (SyntaxError, NameError, TypeError, ValueError) as error:
        message = f"cannot read the example ({example}): {error}"
        raise click.UsageError(message) from None
    args, keywords = nesting.map_leaves(
        call, lambda leaf: leaf.dtype if isinstance(leaf, _Arrays) else leaf
    )
    return args, keywords


def operands_of(
    op: Op, example: str | None, shape: Shape, terms: int
) -> tuple[list[Any], tuple[Any, ...]]:
    """An op's operands and attrs: an example's, or else typical ones of this shape or so many terms."""
    if example is None:
        sizes: Sequence[int] = named_axes.TYPICAL
        if op.axes:
            count = len(named_axes.names_of(op.axes))
            power = (terms.bit_length() - 1) // max(count, 1)
            sizes = [2 ** min(max(power, 3), 11)]
            shape = shape if count == 1 else ()  # which gives it a batch
        elif op.external and max(map(len, op.external.inputs)) > 1:
            shape = shape[-1:]
        named, _ = _typical(op, usual_dtype(op), shape, sizes)
        for role in () if op.axes else op.parameters:
            if role.is_scalar and role.default is not None:
                named[role.name] = role.default
        named |= {x.name: x.choices[0] if x.choices else lf.float16 for x in op.attrs}
    elif function := function_of(op):
        args, keywords = read_example(example)
        bound = inspect.signature(function).bind(*args, **keywords)
        if bound.arguments.get("axis", -1) != -1:
            raise ValueError("only the last axis can be given")
        bound.apply_defaults()
        named = bound.arguments
    else:
        raise ValueError(f"{op.name} has no function to take an example")
    operands = [named.get(role.name) for role in op.parameters]
    return operands, tuple([named[attr.name] for attr in op.attrs])


def usual_dtype(op: Op) -> str:
    usual = {"float": "float32", "int": "int32", "bool": "bool"}
    return next(usual[kind] for kind in usual if kind in op.accepts)


def of_op(op: Op, dtype: str, shape: Shape) -> Example:
    """A call of an op along the last axis, with the first choice of each attr."""
    given, attrs = _typical(op, dtype, shape, named_axes.TYPICAL)

    def function(*arguments: object) -> object:
        named = dict(zip(given, arguments, strict=True))
        operands = tuple(named.get(role.name) for role in op.parameters)
        apply: Callable[..., object] = link.apply
        return apply(op, operands, attrs, named["into"] if op is STORE_OP else None)

    positional = inspect.Parameter.POSITIONAL_ONLY
    parameters = [inspect.Parameter(name, positional) for name in given]
    vars(function)["__signature__"] = inspect.Signature(parameters)
    return function, [*given.values()]


def _typical(
    op: Op, dtype: str, shape: Shape, sizes: Sequence[int]
) -> tuple[dict[str, Any], tuple[str, ...]]:
    """Empty operands by name, and the attrs. Named axes get some of these sizes."""
    attrs = tuple(attr.choices[0] if attr.choices else "float16" for attr in op.attrs)
    rows, is_whole = shape[:-1], as_dtype(dtype).category in ("int", "bool")
    random = default_rng(0)
    drawn = op.axes and named_axes.draw(op, attrs, sizes, random, max_terms=1 << 40)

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
    return given, attrs


class _Arrays:
    """In an example, `float32` is a dtype, and `float32[4, 64]` an array."""

    def __init__(self, dtype: lf.DType) -> None:
        self.dtype = dtype

    def __getitem__(self, shape: int | tuple[int, ...]) -> lf.Tensor:
        return lf.empty(shape, self.dtype, "cpu")


class _DTypes(dict[str, _Arrays]):
    def __missing__(self, name: str) -> _Arrays:
        return _Arrays(as_dtype(name))
