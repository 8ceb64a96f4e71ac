"""Runs `lanefuse check`: each spec, in each dtype, wherever it can be run."""

import functools
import itertools
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import click

import lanefuse as lf
from lanefuse.generated.model import Op
from lanefuse.generated.ops import STORE_OP
from lanefuse.runtime.backends.devices import CPU
from lanefuse.runtime.core.dtypes import as_dtype

from . import comparing, coverage, externals, trials
from .blocks import BlockSubject
from .coverage import FAILED, HARDWARE, NOT_RUN, Table, Target
from .findings import NotRun, Verdict
from .packages import function_of
from .subjects import Subject

# For each kind of number, the dtype to check it in. Forms are compared in the second.
_USUAL = {
    "float": ("float32", "float64"),
    "int": ("int32", "int32"),
    "bool": ("bool", "bool"),
    "complex": ("complex64", "complex128"),
}


class Options(NamedTuple):
    dtypes: Sequence[str]
    exhaustive: bool
    plot: bool


class _Case(NamedTuple):
    """One run, and its cell of the table."""

    row: str
    column: str
    state: str  # if it passes
    title: str
    run: Callable[[], Sequence[Verdict]]


def check_specs(
    specs: Sequence[Op | lf.DType], devices: Sequence[str], options: Options
) -> bool:
    """Checks and reports each spec, and returns whether none fails."""
    targets = coverage.targets(devices)
    ops = [spec for spec in specs if isinstance(spec, Op)]
    if options.exhaustive and not any(map(trials.is_unary, ops)):
        raise click.UsageError("--exhaustive takes lane ops of one float input")
    counts = Counter[str]()
    for spec in (spec for spec in specs if spec is not STORE_OP):
        table = Table(spec.name)
        is_op = isinstance(spec, Op)
        for case in _of_op(spec, targets, options) if is_op else _of_blocks(spec, targets):  # type: ignore[arg-type]
            state, reason = _outcome(case)
            table.add(case.row, case.column, state, reason)
            counts[state] += 1
        click.echo("\n".join(["", *table.lines(), ""]))
    failed, not_run = counts.pop(FAILED, 0), counts.pop(NOT_RUN, 0)
    click.echo(f"{counts.total()} passed, {failed} failed, {not_run} not run")
    return not failed


def _outcome(case: _Case) -> tuple[str, str]:
    """Runs and reports a case. Gives its state, and any reason why it was not run."""
    try:
        verdicts = case.run()
    except NotRun as reason:
        return NOT_RUN, str(reason)
    except Exception as error:  # A spec's `eager` may raise anything.
        lines = f"{type(error).__name__}: {error}", *getattr(error, "__notes__", ())
        verdicts = [Verdict(False, line) for line in lines]
    passes = all(verdict.passes for verdict in verdicts)
    heading = f"{case.title}: {'ok' if passes else FAILED}"
    click.echo("\n  ".join([heading, *(verdict.text for verdict in verdicts)]))
    return case.state if passes else FAILED, ""


def _not_run(row: str, column: str, reason: str) -> _Case:
    def run() -> Sequence[Verdict]:
        raise NotRun(reason)

    return _Case(row, column, NOT_RUN, "", run)


def _listed(check: Callable[..., Iterator[Verdict]], *args: object) -> list[Verdict]:
    return [*check(*args)]


def _of_blocks(dtype: lf.DType, targets: Sequence[Target]) -> Iterator[_Case]:
    for name, device, reason in targets:
        if device is None:
            yield _not_run(name, "blocks", reason)
        else:
            run = functools.partial(_listed, BlockSubject(dtype, device).check)
            state = Target(name, device).state
            yield _Case(name, "blocks", state, f"{dtype} on {device}", run)


def _of_op(op: Op, targets: Sequence[Target], options: Options) -> Iterator[_Case]:
    is_stated = op.accuracy or any(result.accuracy for result in op.outputs)
    if not (is_stated or op.external or function_of(op)):
        reason = (
            "it has no function and states no accuracy, so check the ops that call it"
        )
        yield _not_run("all", "all", reason)
        return
    choices = itertools.product(*(attr.choices or ["float32"] for attr in op.attrs))
    for attrs in choices:
        if op.formulas or not op.external:
            names = options.dtypes or _usual_dtypes(op, attrs)
            for name, target in itertools.product(names, targets):
                yield from _on(target, op, attrs, as_dtype(name), options)
        if op.external:
            names = options.dtypes or [_USUAL[kind][1] for kind in op.accepts]
            for name, library in itertools.product(names, externals.LIBRARIES):
                yield _in_library(library, Subject.of(op, attrs, as_dtype(name), CPU))


def _usual_dtypes(op: Op, attrs: tuple[str, ...]) -> list[str]:
    """One for each kind that it takes, and each lane type that has a snippet or a formula of its own."""
    names = [_USUAL[kind][0] for kind in _USUAL if kind in op.accepts]
    if op.axes:
        names = [name for name in names if name in op.formulas]
    elif "float32" in attrs:  # to which no complex number can be cast
        names = [name for name in names if name != "complex64"]
    tables = op.tables.values()
    snippets = (x for table in tables for x in table.snippets.get(op.name, ()))
    lanes = [lane.removesuffix("x2") for snippet in snippets for lane in snippet.lanes]
    usual = [op.formulas.get(name) for name in (*names, "complex", "numpy")]
    lanes += (lane for lane, formula in op.formulas.items() if formula not in usual)
    taken = (lane for lane in lanes if as_dtype(lane).category in op.accepts)
    return [*dict.fromkeys([*names, *taken])]


def _on(
    target: Target, op: Op, attrs: tuple[str, ...], dtype: lf.DType, options: Options
) -> Iterator[_Case]:
    row, column = target.name, dtype.name
    if target.device is None or dtype.category not in op.accepts:
        yield _not_run(row, column, target.reason or f"it does not take {dtype}")
        return
    subject = Subject.of(op, attrs, dtype, target.device)
    how = target.is_slow, options.exhaustive and not target.is_slow, options.plot
    for label, variant in subject.variants():
        if isinstance(variant, str):
            yield _not_run(row, column, variant)
        else:
            run = functools.partial(_listed, comparing.check, variant, *how)
            yield _Case(row, column, target.state, f"{subject}{label}", run)


def _in_library(library: str, subject: Subject) -> _Case:
    def run() -> list[Verdict]:
        verdicts = [externals.check(subject, library)]
        has_gradient = subject.op.gradients and not subject.op.formulas
        if has_gradient and library == "numpy" and subject.dtype.category == "float":
            verdicts += externals.check_gradients(subject)
        return verdicts

    if subject.dtype.category not in subject.op.accepts:
        return _not_run(
            library, subject.dtype.name, f"it does not take {subject.dtype}"
        )
    title = str(subject._replace(device=library))
    return _Case(library, subject.dtype.name, HARDWARE, title, run)
