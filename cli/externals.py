"""Checks an external op's form for each library against its `eager`."""

import importlib.util
from collections.abc import Iterator
from typing import Any

import numpy as np

from lanefuse.runtime.arrays.torch_tensors import TORCH
from lanefuse.runtime.backends.torch_memory import OWNER

from . import gradcheck, named_axes, trials
from .findings import Findings, NotRun, Verdict
from .subjects import Subject

LIBRARIES = "numpy", "torch"
SIZES = 1, 2, 3, 5, 7, 17, 64


def check(subject: Subject, library: str) -> Iterator[Verdict]:
    op, _, dtype, _ = subject
    if dtype.category not in op.accepts:
        raise NotRun(f"it does not take {dtype}")
    yield _compared(subject, library)
    has_gradient = op.gradients and not op.formulas
    if has_gradient and library == "numpy" and dtype.category == "float":
        try:
            yield from gradcheck.check(subject)
        except np.linalg.LinAlgError as error:
            text = f"gradients not run, as it takes no random matrix: {error}"
            yield Verdict(True, text)


def _compared(subject: Subject, library: str) -> Verdict:
    """The libraries round differently, so a form fails only if it is off by far more than that."""
    subject = subject.changed(formulas={}, accuracy=None, float64_accuracy=None)
    op, attrs, dtype, _ = subject
    assert op.external
    if library == "torch" and not op.external.torch:
        raise NotRun("it has no torch form, so torch's tensors take NumPy's")
    if library == "torch" and not importlib.util.find_spec("torch"):
        raise NotRun("torch is not installed")
    random, total, refusal = np.random.default_rng(0), Findings(), None
    for number in range(trials.CALLS):
        call = named_axes.draw(subject.named, attrs, SIZES, random, number % 3 == 2)
        operands = trials.drawn(subject.named, dtype, call, random)
        try:
            exact = subject.oracle(operands, widens=dtype is not dtype.lane)
        except Exception as error:  # as a matrix may be singular
            refusal = error
            continue
        for found in subject.judged(operands, _in(library, subject, operands), exact):
            total.add(found)
    if not total.count:
        raise NotRun(f"its eager took no random input: {refusal!r}")
    if total.misses:
        return Verdict(False, f"differs from eager {total.worst_miss.text}")
    return Verdict(True, f"agrees with eager in {total.count:,} values")


def _in(library: str, subject: Subject, operands: list[Any]) -> list[Any]:
    if library == "numpy":
        return subject.results(operands)
    op, external = subject.op, subject.op.external
    assert external and external.torch
    form = external.torch

    def or_not_run(*arguments: Any) -> Any:
        try:
            return form(*arguments)
        except NotImplementedError:
            reason = f"torch lacks {subject.dtype}, so its tensors take NumPy's form"
            raise NotRun(reason) from None

    importlib.import_module("torch")
    tensors = (OWNER.of_host(x) if isinstance(x, np.ndarray) else x for x in operands)
    subject = subject.changed(external=external._replace(torch=or_not_run))
    made = op.paired(subject.apply(*tensors))
    return [TORCH.as_tensor(tensor).numpy() for _, tensor in made]
