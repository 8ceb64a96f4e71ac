"""Runs `lanefuse check`, and words what it finds."""

import itertools
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

import click
import numpy as np
from rich.console import Console
from rich.progress import track

import lanefuse as lf
from lanefuse.generated.model import Op
from lanefuse.generated.ops import DETACHED_OP, STORE_OP
from lanefuse.generator.reference import bound_text
from lanefuse.runtime.backends.devices import resolve
from lanefuse.runtime.core.dtypes import bool_, complex64, float32, int32

from . import accuracy, gradcheck, trials
from .blocks import BlockSubject
from .findings import Findings, Verdict
from .subjects import Subject
from .trials import Batch

PLOT_WIDTH = 40
# In biased exponents. Most ops change fastest near 1, so the ranges are narrowest there.
PLOT_EDGES = 0, 63, 95, 111, 119, 123, *range(125, 130), 131, 135, 143, 191, 255
MANY_BATCHES = 1000


def check_specs(
    specs: Sequence[Op | lf.DType], devices: Sequence[str], exhaustive: bool, plot: bool
) -> bool:
    """Checks and reports each spec on each device, and returns whether all pass."""
    devices = [*map(resolve, devices)] or lf.devices()
    ops = [spec for spec in specs if isinstance(spec, Op)]
    if exhaustive and not any(map(trials.is_unary, ops)):
        raise click.UsageError("--exhaustive takes lane ops of one float input")
    subjects: list[Subject | BlockSubject] = [
        Subject.of(op, attrs, dtype, device)
        for op in ops
        if op is not STORE_OP and not _is_only_a_call(op)
        for attrs in _attrs(op)
        for dtype in (float32, int32, bool_, complex64)
        if dtype.category in op.accepts
        and not (dtype is complex64 and "float32" in attrs)
        and not (op.axes and dtype.name not in op.formulas)
        for device in devices
    ]
    for op in ops:
        if _is_only_a_call(op) and op.gradients:
            subjects += (Subject.of(op, attrs, float32, "cpu") for attrs in _attrs(op))
        elif _is_only_a_call(op):
            click.echo(f"{op.name} is its library's own, so there is nothing to check")
    types = (spec for spec in specs if isinstance(spec, lf.DType))
    subjects += (BlockSubject(dtype, device) for dtype in types for device in devices)
    failed = 0
    for number, subject in enumerate(subjects, 1):
        heading = f"[{number}/{len(subjects)}] {subject}"
        try:
            if isinstance(subject, BlockSubject):
                failed += not _announce(heading, [*subject.check()])
            elif _is_only_a_call(subject.op):
                failed += not _announce(heading, [*gradcheck.check(subject)])
            else:
                failed += not _check(subject, heading, exhaustive, plot)
        except Exception as error:  # A spec's `eager` may raise anything.
            click.echo(f"{heading}: FAILED\n  {type(error).__name__}: {error}")
            failed += 1
    click.echo(f"{len(subjects) - failed} passed, {failed} failed")
    return not failed


def _is_only_a_call(op: Op) -> bool:
    return bool(op.external and not op.formulas)


def _attrs(op: Op) -> Iterator[tuple[str, ...]]:
    """Every combination of choices for an op's attrs."""
    return itertools.product(*(attr.choices or ["float32"] for attr in op.attrs))


def _announce(heading: str, verdicts: Sequence[Verdict]) -> bool:
    passes = all(verdict.passes for verdict in verdicts)
    lines = [verdict.text for verdict in verdicts]
    click.echo("\n  ".join([f"{heading}: {'ok' if passes else 'FAILED'}", *lines]))
    return passes


def _check(subject: Subject, heading: str, exhaustive: bool, plot: bool) -> bool:
    op, attrs, dtype, _ = subject
    is_swept = exhaustive and dtype is float32 and trials.is_unary(op)
    batches = trials.every_float32(op) if is_swept else trials.samples(op, dtype, attrs)
    twin = subject.without_snippets()

    def examine(batch: Batch) -> list[Findings]:
        operands = batch()
        if not subject.takes(operands):
            return []
        actual = subject.results(operands)
        pairs = [(actual, exact := subject.expected(operands, actual))]
        if twin:
            other = twin.results(operands)
            pairs += (other, exact), (actual, other)
        return [found for pair in pairs for found in subject.judged(operands, *pair)]

    # An op with snippets has one result.
    totals = [Findings() for _ in range(3 if twin else len(op.outputs))]
    for found in filter(None, _with_progress(examine, batches, heading)):
        for total, part in zip(totals, found, strict=True):
            total.add(part)

    judged = totals[:2] if twin else totals
    passes = all(total.count and not total.misses for total in judged)
    is_smooth = dtype is float32 and op is not DETACHED_OP
    gradients = [*gradcheck.check(subject)] if is_smooth else []
    passes &= all(verdict.passes for verdict in gradients)
    example = trials.typical(op, dtype, attrs) if op.axes else batches[0]()
    has_kernel = lf.fuse(subject.apply).source(*subject.on_device(example))
    bound = accuracy.stated(op, op.outputs[0], dtype, dtype.category == "complex")
    heading += "" if has_kernel else ", through NumPy"
    stated = f"stated: {bound_text(*bound)}" if bound else "no accuracy stated"
    click.echo(f"{heading}: {'ok' if passes else 'FAILED'}, {stated}")
    lines = []
    for result, findings in zip(op.outputs, totals, strict=False):
        name = f"{result.name}: " if op.outputs[1:] else ""
        lines += [name + line for line in _report(findings)]
    if twin:
        _, of_expr, between = totals
        lines += [f"its expr: {line}" for line in _report(of_expr)]
        lines.append(f"snippet against expr: {between.worst}")
    lines += (verdict.text for verdict in gradients)
    lines += _plot(totals[0], op.parameters[0].name) if plot else ()
    for line in lines:
        click.echo(f"  {line}")
    return passes


def _with_progress(
    examine: Callable[[Batch], list[Findings]], batches: list[Batch], heading: str
) -> Iterator[list[Findings]]:
    console, total = Console(stderr=True), len(batches)
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        done = pool.map(examine, batches)
        if console.is_terminal:
            yield from track(done, heading, total, console=console, transient=True)
        for count, found in enumerate(done, 1):
            if total > MANY_BATCHES and count % (total // 4) == 0:
                click.echo(f"{heading}: {count / total:.0%}", err=True)
            yield found
    finally:
        pool.shutdown(cancel_futures=True)


def _report(findings: Findings) -> Iterator[str]:
    yield f"worst of {findings.count:,}: {findings.worst}"
    if findings.misses:
        yield f"{findings.misses:,} miss, such as {findings.worst_miss.text}"


def _plot(findings: Findings, name: str) -> Iterator[str]:
    """A bar for each range of the first input: the largest error there."""
    rows = []
    for sign, errors in ((-1, findings.by_exponent[256:]), (1, findings.by_exponent)):
        for edges in list(itertools.pairwise(PLOT_EDGES))[::sign]:
            if (error := float(errors[slice(*edges)].max())) >= 0:
                ends = (sign * 2.0 ** (edge - 127) if edge else 0 for edge in edges)
                low, high = sorted(ends)
                rows.append((f"{low:>8.2g} < {name} < {high:<8.2g}", error))
    scale = max((error for _, error in rows if np.isfinite(error)), default=0) or 1
    for label, error in rows:
        bar = "#" * round(min(error / scale, 1) * PLOT_WIDTH)
        yield f"{label}|{bar:<{PLOT_WIDTH}}| {error:.2f} ULP"
