"""Runs `lanefuse show`: the stages of an op or an expression, on its way to a kernel."""

import ast
import os
from collections.abc import Iterator, Sequence

import click

import lanefuse as lf
from lanefuse.generated import functions
from lanefuse.generated.model import Op
from lanefuse.generator.problems import suggest
from lanefuse.generator.sources import SUFFIXES
from lanefuse.runtime import backends
from lanefuse.runtime.ir.kernel import Launch
from lanefuse.runtime.ir.printing import graph_text, kernel_text
from lanefuse.runtime.planner.describe import explain
from lanefuse.runtime.planner.lowering import lower
from lanefuse.runtime.tracing.fuse import stages_of

from .examples import Example, of_op, usual_dtype

SHAPE, MATRIX = (2, 64), (2, 4096)


def of_spec(spec: Op | lf.DType, dtype: str | None) -> Example:
    if isinstance(spec, Op):
        return of_op(spec, dtype or usual_dtype(spec), SHAPE)
    w, x = lf.empty(MATRIX, spec, "cpu"), lf.empty(MATRIX[1], dtype or "q8_0", "cpu")
    return lf.matvec, [w, x]


def as_expression(text: str) -> ast.expr | None:
    """The text's syntax tree, or None if it could be a name or a path."""
    try:
        tree = ast.parse(text.strip(), mode="eval").body
    except SyntaxError:
        return None
    is_path = text.endswith(SUFFIXES) or os.path.isdir(os.path.dirname(text))
    return None if is_path or isinstance(tree, ast.Name | ast.Attribute) else tree


def of_expression(tree: ast.expr, dtype: str | None) -> Example:
    """The call of an expression, in which each name is one of lanefuse's functions or a tensor."""
    nodes = list(ast.walk(tree))
    callees = (node.func for node in nodes if isinstance(node, ast.Call))
    called = {callee.id for callee in callees if isinstance(callee, ast.Name)}
    if unknown := min(called - {*lf.__all__}, default=""):
        remedy = suggest(unknown, functions.__all__, otherwise="docs/ops.md lists them")
        raise click.ClickException(f"there is no op '{unknown}'; {remedy}")
    uses = ((node.col_offset, node.id) for node in nodes if isinstance(node, ast.Name))
    names = [*{name: None for _, name in sorted(uses) if name not in called}]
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
    dialect = emitter.dialect
    try:
        graph, plan = stages_of(lf.fuse(function), (tuple(arguments), {}), dialect)
    except Exception as error:  # An expression may raise anything.
        raise click.ClickException(str(error)) from None
    launches = [step.work for step in plan.steps if isinstance(step.work, Launch)]
    for stage in stages:
        if stage == "graph":
            yield graph_text(graph)
        elif stage == "plan":
            yield explain(plan, with_slots=True)
        elif not launches:
            message = f"it has no {language} kernel for these dtypes, and runs through NumPy or not at all"
            raise click.ClickException(message)
        elif stage == "code":
            yield from map(emitter.source, launches)
        elif stage == "kernel":
            yield from (kernel_text(launch.kernel) for launch in launches)
        else:
            yield from (kernel_text(lower(kernel, dialect)) for kernel, *_ in launches)
