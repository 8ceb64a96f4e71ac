"""Runs `lanefuse check`, and words what it finds."""

import dataclasses
import itertools
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import click
import numpy as np
from rich.console import Console
from rich.progress import track

import lanefuse as lf
from lanefuse.generated import link
from lanefuse.generated.model import Op
from lanefuse.generated.ops import STORE_OP
from lanefuse.generated.tables import LaneTable
from lanefuse.runtime.backends.devices import backend_for, resolve
from lanefuse.runtime.core.dtypes import DType, bool_, float32, int32

from . import trials
from .findings import Findings, judge, oracle

PLOT_WIDTH = 40
# In biased exponents. Most ops change fastest near 1, so the ranges are narrowest there.
PLOT_EDGES = (
    0,
    63,
    95,
    111,
    119,
    123,
    125,
    126,
    127,
    128,
    129,
    131,
    135,
    143,
    191,
    255,
)
MANY_BATCHES = 1000


class Subject(NamedTuple):
    op: Op
    attrs: tuple[Any, ...]
    dtype: DType
    device: str

    def __str__(self) -> str:
        attrs = f"({', '.join(self.attrs)})" if self.attrs else ""
        return f"{self.op.name}{attrs} on {self.device}, {self.dtype}"

    def apply(self, *operands: Any) -> Any:
        return link.apply(self.op, operands, self.attrs, None)

    def on_device(self, operands: list[Any]) -> list[Any]:
        return [
            (
                lf.asarray(each, device=self.device)
                if isinstance(each, np.ndarray)
                else each
            )
            for each in operands
        ]

    def without_snippets(self) -> "Subject | None":
        """The op as its `expr` defines it, if on this device a snippet runs instead."""
        op, lane, dialect = (
            self.op,
            self.dtype.name,
            backend_for(self.device).emitter.dialect,
        )
        if lane in op.formulas and op.tables[dialect.language].find(
            op.name, lane, dialect.features
        ):
            return self._replace(
                op=dataclasses.replace(op, tables={dialect.language: LaneTable({})})
            )
        return None


def check_ops(
    ops: Sequence[Op], devices: Sequence[str], exhaustive: bool, plot: bool
) -> bool:
    """Whether all of them pass."""
    devices = [*map(resolve, devices)] or lf.devices()
    if exhaustive and not any(map(trials.is_unary, ops)):
        raise click.UsageError("--exhaustive takes lane ops of one float input")
    subjects = [
        Subject(op, attrs, dtype, device)
        for op in ops
        if op is not STORE_OP
        for attrs in itertools.product(
            *(each.choices or ["float32"] for each in op.attrs)
        )
        for dtype in (float32, int32, bool_)
        if dtype.kind in op.accepts
        for device in devices
    ]
    failed = 0
    for number, subject in enumerate(subjects, 1):
        heading = f"[{number}/{len(subjects)}] {subject}"
        try:
            failed += not _check(subject, heading, exhaustive, plot)
        except Exception as error:  # a spec's `eager` may raise anything
            click.echo(f"{heading}: FAILED\n  {type(error).__name__}: {error}")
            failed += 1
    click.echo(f"{len(subjects) - failed} passed, {failed} failed")
    return not failed


def _check(subject: Subject, heading: str, exhaustive: bool, plot: bool) -> bool:
    op, attrs, dtype, device = subject
    is_swept = exhaustive and dtype is float32 and trials.is_unary(op)
    batches = trials.every_float32(op) if is_swept else trials.samples(op, dtype)
    twin, keeps_subnormals = (
        subject.without_snippets(),
        backend_for(device).keeps_subnormals,
    )

    def examine(batch: trials.Batch) -> list[Findings]:
        operands = batch()
        given, exact = subject.on_device(operands), oracle(op, attrs, operands)
        actual = subject.apply(*given).numpy()
        pairs = [(actual, exact)]
        if twin:
            other = twin.apply(*given).numpy()
            pairs += (other, exact), (actual, other)
        return [judge(op, operands, *pair, keeps_subnormals) for pair in pairs]

    totals = own, of_expr, between = Findings(), Findings(), Findings()
    for found in _with_progress(examine, batches, heading):
        for total, part in zip(totals, found, strict=False):
            total.add(part)

    passes = bool(own.count) and not (own.misses or of_expr.misses)
    has_kernel = lf.fuse(subject.apply).source(*subject.on_device(batches[0]()))
    click.echo(
        f"{heading}{'' if has_kernel else ', through NumPy'}: {'ok' if passes else 'FAILED'}, {_stated(op)}"
    )
    lines = [*_report(own)]
    if twin:
        lines += [f"its expr: {line}" for line in _report(of_expr)]
        lines.append(
            f"snippet against expr: {between.worst.error:.3g} ULP {between.worst.text}"
        )
    for line in [*lines, *(_plot(own, op.parameters[0].name) if plot else ())]:
        click.echo(f"  {line}")
    return passes


def _with_progress(
    examine: Callable[[trials.Batch], list[Findings]],
    batches: list[trials.Batch],
    heading: str,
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


def _stated(op: Op) -> str:
    if op.accuracy is None:
        return "no accuracy stated"
    parts = [
        f"{size:g} {name}"
        for size, name in zip(op.accuracy, ("ULP", "relative", "absolute"), strict=True)
        if size
    ]
    return f"stated: {' or '.join(parts) or 'exact'}"


def _report(findings: Findings) -> Iterator[str]:
    yield f"worst of {findings.count:,}: {findings.worst.error:.3g} ULP {findings.worst.text}"
    if findings.misses:
        yield f"{findings.misses:,} miss, such as {findings.worst_miss.text}"


def _plot(findings: Findings, name: str) -> Iterator[str]:
    """A bar for each range of the first input: the largest error there."""
    rows = []
    for sign, errors in ((-1, findings.by_exponent[256:]), (1, findings.by_exponent)):
        for edges in list(itertools.pairwise(PLOT_EDGES))[::sign]:
            if (error := float(errors[slice(*edges)].max())) >= 0:
                low, high = sorted(
                    sign * 2.0 ** (each - 127) if each else 0 for each in edges
                )
                rows.append((f"{low:>8.2g} < {name} < {high:<8.2g}", error))
    scale = max((error for _, error in rows if np.isfinite(error)), default=0) or 1
    for label, error in rows:
        bar = "#" * round(min(error / scale, 1) * PLOT_WIDTH)
        yield f"{label}|{bar:<{PLOT_WIDTH}}| {error:.2f} ULP"
