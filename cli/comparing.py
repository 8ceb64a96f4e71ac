"""Compares an op with its oracle, in one dtype on one device, and words what it finds."""

import itertools
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import click
import numpy as np
from rich.console import Console
from rich.progress import track

import lanefuse as lf
from lanefuse.generated.ops import DETACHED_OP
from lanefuse.generator.reference import bound_text
from lanefuse.runtime.backends.devices import CPU, backend_for
from lanefuse.runtime.core.dtypes import float32

from . import accuracy, gradcheck, trials
from .findings import Findings, NotRun, Verdict
from .subjects import Subject
from .trials import Batch

PLOT_WIDTH = 40
# In biased exponents. Most ops change fastest near 1, so the ranges are narrowest there.
PLOT_EDGES = 0, 63, 95, 111, 119, 123, *range(125, 130), 131, 135, 143, 191, 255
MANY_BATCHES = 1000


class Options(NamedTuple):
    dtypes: Sequence[str]
    exhaustive: bool
    plot: bool


def check(subject: Subject, is_slow: bool, options: Options) -> Iterator[Verdict]:
    """A slow device gets fewer inputs."""
    op, attrs, dtype, device = subject
    if dtype.real not in backend_for(device).emitter.dialect.dtypes:
        raise NotRun(f"it has no {dtype.real}")
    batches = trials.samples(op, dtype, attrs, is_slow)
    example = trials.typical(op, dtype, attrs) if op.axes else batches[0]()
    if not lf.fuse(subject.apply).source(*subject.on_device(example)):
        if device != CPU:
            raise NotRun("it has no kernel there, and runs through NumPy")
        yield Verdict(True, "it has no kernel, and runs through NumPy")
    if options.exhaustive and not is_slow and dtype is float32 and trials.is_unary(op):
        batches = trials.every_float32(op)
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
        judged = (subject.judged(operands, *pair, any_zero=True) for pair in pairs)
        return [*itertools.chain(*judged)]

    # An op with snippets has one result.
    totals = [Findings() for _ in range(3 if twin else len(op.outputs))]
    for found in filter(None, _with_progress(examine, batches, str(subject))):
        for total, part in zip(totals, found, strict=True):
            total.add(part)

    labels = [f"{result.name}: " if op.outputs[1:] else "" for result in op.outputs]
    for label, total in zip([*labels, "its expr: "], totals, strict=False):
        for line in _report(total):
            yield Verdict(bool(total.count and not total.misses), label + line)
    if twin:
        distance = max(totals[2].worst, totals[2].excused)
        yield Verdict(True, f"snippet against expr: {distance}")
    bound = accuracy.stated(op, op.outputs[0], dtype, dtype.category == "complex")
    stated = f"stated: {bound_text(*bound)}" if bound else "no accuracy stated"
    yield Verdict(True, stated)
    if dtype is float32 and op is not DETACHED_OP:
        yield from gradcheck.check(subject) if device == CPU else ()
        yield from () if is_slow and op.axes else gradcheck.check_float32(subject)
    for line in _plot(totals[0], op.parameters[0].name) if options.plot else ():
        yield Verdict(True, line)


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
    worst = [findings.worst] * (findings.worst.error > 0 or not findings.excused.text)
    worst += [findings.excused] * bool(findings.excused.text)
    yield f"worst of {findings.count:,}: {'; within atol, '.join(map(str, worst))}"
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
