"""Runs `lanefuse show`: the stages of an op or an expression, on its way to a kernel."""

import ast
import os
from collections.abc import Callable, Iterator, Sequence

import click

import lanefuse as lf
from lanefuse.generated import functions, link
from lanefuse.generated.model import Op, Parameter
from lanefuse.generated.ops import STORE_OP
from lanefuse.generator.problems import suggest
from lanefuse.generator.sources import SUFFIXES
from lanefuse.runtime import backends
from lanefuse.runtime.ir.kernel import Launch
from lanefuse.runtime.ir.printing import graph_text, kernel_text
from lanefuse.runtime.planner.describe import explain
from lanefuse.runtime.planner.lowering import lower
from lanefuse.runtime.tracing.fuse import stages_of

SHAPE, MATRIX = (2, 64), (2, 4096)

# A function that records something, and its arguments.
Example = tuple[Callable[..., object], list[object]]


def of_spec(spec: Op | lf.DType, dtype: str | None) -> Example:
    if isinstance(spec, Op):
        return _of_op(spec, dtype)
    w, x = lf.empty(MATRIX, spec, "cpu"), lf.empty(MATRIX[1], dtype or "q8_0", "cpu")
    return lf.matvec, [w, x]


def _of_op(op: Op, dtype: str | None) -> Example:
    usual = {"float": "float32", "int": "int32", "bool": "bool"}
    dtype = dtype or next(usual[kind] for kind in usual if kind in op.accepts)
    attrs = tuple(each.choices[0] if each.choices else "float16" for each in op.attrs)

    def example(parameter: Parameter) -> object:
        if parameter.is_scalar or parameter.is_position:
            return 7 if parameter.is_scalar else None
        rows, length = SHAPE
        shape = [rows, length * (parameter.split.pieces if parameter.split else 1)]
        is_index = parameter.name in (each.at for each in op.results)
        if op.external:
            shape = [length] * len(op.external.inputs[op.parameters.index(parameter)])
        kind = "int64" if parameter.is_integer or is_index else dtype
        return lf.empty(rows if parameter.per_row or is_index else shape, kind, "cpu")

    into = lf.empty(SHAPE, dtype, "cpu") if op is STORE_OP else None
    return lambda *it: link.apply(op, it[:-1], attrs, it[-1]), [
        *map(example, op.parameters),
        into,
    ]


def as_expression(text: str) -> ast.expr | None:
    """None if the text could be a name or a path."""
    try:
        tree = ast.parse(text.strip(), mode="eval").body
    except SyntaxError:
        return None
    is_path = text.endswith(SUFFIXES) or os.path.isdir(os.path.dirname(text))
    return None if is_path or isinstance(tree, ast.Name | ast.Attribute) else tree


def of_expression(tree: ast.expr, dtype: str | None) -> Example:
    """It calls lanefuse's functions, and every other name in it is a tensor."""
    nodes = list(ast.walk(tree))
    called = {
        it.func.id
        for it in nodes
        if isinstance(it, ast.Call) and isinstance(it.func, ast.Name)
    }
    if unknown := called - {*lf.__all__}:
        remedy = suggest(
            min(unknown), functions.__all__, otherwise="docs/ops.md lists them"
        )
        raise click.ClickException(f"there is no op '{min(unknown)}'; {remedy}")
    uses = sorted((it.col_offset, it.id) for it in nodes if isinstance(it, ast.Name))
    names = [*{name: None for _, name in uses if name not in called}]
    code = compile(ast.Expression(tree), "<expression>", "eval")
    known = {name: getattr(lf, name) for name in called}
    return (
        lambda *tensors: eval(code, known | dict(zip(names, tensors, strict=True))),
        [lf.empty(SHAPE, dtype, "cpu") for _ in names],
    )


def stage_texts(
    example: Example, language: str, stages: Sequence[str]
) -> Iterator[str]:
    emitter, (function, arguments) = backends.emitter_for(language), example
    try:
        graph, plan = stages_of(
            lf.fuse(function), (tuple(arguments), {}), emitter.dialect
        )
    except Exception as error:  # an expression may raise anything
        raise click.ClickException(str(error)) from None
    launches = [step.work for step in plan.steps if isinstance(step.work, Launch)]
    for stage in stages:
        if stage == "graph":
            yield graph_text(graph)
        elif stage == "plan":
            yield explain(plan, with_slots=True)
        elif not launches:
            raise click.ClickException(
                f"it has no {language} kernel for these dtypes, and runs through NumPy or not at all"
            )
        elif stage == "code":
            yield from map(emitter.source, launches)
        else:
            for kernel, *_ in launches:
                yield kernel_text(
                    kernel if stage == "kernel" else lower(kernel, emitter.dialect)
                )
