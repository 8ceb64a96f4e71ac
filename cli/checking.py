"""Runs `lanefuse check`: each spec, in each dtype, wherever it can be run."""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence

import click

import lanefuse as lf
from lanefuse.generated.model import Op
from lanefuse.generated.ops import STORE_OP
from lanefuse.runtime.backends.devices import CPU
from lanefuse.runtime.core.dtypes import as_dtype

from . import blocks, comparing, coverage, externals, trials
from .comparing import Options
from .coverage import FAILED, HARDWARE, NOT_RUN, Outcome, Target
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
        if isinstance(spec, Op):
            outcomes = [*_of_op(spec, targets, options)]
        else:
            outcomes = [_of_blocks(spec, target) for target in targets]
        counts.update(outcome.state for outcome in outcomes)
        click.echo("\n".join(["", *coverage.table(spec.name, outcomes), ""]))
    failed, not_run = counts.pop(FAILED, 0), counts.pop(NOT_RUN, 0)
    click.echo(f"{counts.total()} passed, {failed} failed, {not_run} not run")
    return not failed


def _run(passed: Outcome, title: str, check: Iterator[Verdict]) -> Outcome:
    """Runs and reports a check, whose outcome is the one given if it passes."""
    try:
        verdicts = [*check]
    except NotRun as reason:
        return passed._replace(state=NOT_RUN, reason=str(reason))
    except Exception as error:  # A spec's `eager` may raise anything.
        lines = f"{type(error).__name__}: {error}", *getattr(error, "__notes__", ())
        verdicts = [Verdict(False, line) for line in lines]
    passes = all(verdict.passes for verdict in verdicts)
    heading = f"{title}: {'ok' if passes else FAILED}"
    click.echo("\n  ".join([heading, *(verdict.text for verdict in verdicts)]))
    return passed if passes else passed._replace(state=FAILED)


def _of_blocks(dtype: lf.DType, target: Target) -> Outcome:
    if not target.device:
        return Outcome(target.name, "blocks", NOT_RUN, target.reason)
    passed = Outcome(target.name, "blocks", target.state)
    return _run(
        passed, f"{dtype} on {target.device}", blocks.check(dtype, target.device)
    )


def _of_op(op: Op, targets: Sequence[Target], options: Options) -> Iterator[Outcome]:
    is_stated = op.accuracy or any(result.accuracy for result in op.outputs)
    if not (is_stated or op.external or function_of(op)):
        reason = (
            "it has no function and states no accuracy, so check the ops that call it"
        )
        yield Outcome("all", "all", NOT_RUN, reason)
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
                subject = Subject.of(op, attrs, as_dtype(name), CPU)
                passed = Outcome(library, subject.dtype.name, HARDWARE)
                title = str(subject._replace(device=library))
                yield _run(passed, title, externals.check(subject, library))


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
) -> Iterator[Outcome]:
    row, column = target.name, dtype.name
    if not target.device or dtype.category not in op.accepts:
        yield Outcome(
            row, column, NOT_RUN, target.reason or f"it does not take {dtype}"
        )
        return
    subject = Subject.of(op, attrs, dtype, target.device)
    for label, variant in subject.variants():
        if isinstance(variant, str):
            yield Outcome(row, column, NOT_RUN, variant)
        else:
            check = comparing.check(variant, target.is_slow, options)
            yield _run(Outcome(row, column, target.state), f"{subject}{label}", check)
