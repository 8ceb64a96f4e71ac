"""Checks an op's gradients against finite differences of its `eager`, in float64."""

from collections.abc import Iterator
from typing import Any

import numpy as np

import lanefuse as lf
from lanefuse.generated.model import Parameter
from lanefuse.runtime.core.dtypes import float64
from lanefuse.runtime.core.host import HostArray
from lanefuse.runtime.gradients.deriving import NoGradient

from . import accuracy, trials
from .findings import Verdict, oracle
from .subjects import Subject

SHAPE = 6, 6
STEP, TOLERANCE = 1e-6, 1e-6
# Slopes to the left and the right that differ by more than this mark a kink.
KINK = 1e-3


def check(subject: Subject) -> Iterator[Verdict]:
    """One for each float input, unless no result is a float."""
    # A cast is then to float64 too.
    attrs = tuple(["float64" if each == "float32" else each for each in subject.attrs])
    subject = subject._replace(attrs=attrs, device="cpu")
    op, random = subject.op, np.random.default_rng(0)
    operands = trials.drawn(op, float64, SHAPE, random)
    floats = [at for at, it in enumerate(op.parameters) if it.is_promoted]
    for at in floats:
        values = _moderate(op.parameters[at], np.shape(operands[at]), random)
        operands[at] = values.item() if op.parameters[at].is_scalar else values
    made = subject.results(operands)
    # What is not finite, or no float, gets no weight.
    weights = [
        np.where(np.isfinite(each), random.normal(size=each.shape), 0)
        * (lf.asarray(each).dtype.category == "float")
        for each in made
    ]
    for at in floats if any(map(np.any, weights)) else ():
        if not op.parameters[at].is_scalar:
            try:
                yield _checked(subject, operands, at, weights)
            except NoGradient as error:
                yield Verdict(True, str(error))
                return


def _moderate(
    parameter: Parameter, shape: Any, random: np.random.Generator
) -> HostArray:
    values = np.asarray(random.normal(0, 1.5, shape))
    if parameter.domain is None:
        return values
    low, high, whole = parameter.domain
    if low < 4 and high > -4:
        low, high = max(low, -4), min(high, 4)
    spare = random.uniform(low, min(high, max(2 * low, low + 8)), shape)
    values = np.where(accuracy.is_in_domain(parameter, values), values, spare)
    return np.round(values) if whole else values


def _checked(
    subject: Subject, operands: list[Any], at: int, weights: list[HostArray]
) -> Verdict:
    x, name = operands[at], subject.op.parameters[at].name

    def with_operand(value: Any) -> list[Any]:
        return [*operands[:at], value, *operands[at + 1 :]]

    def weighed(value: HostArray) -> HostArray:
        results = oracle(subject.op, subject.attrs, with_operand(value), float64, False)
        pairs = zip(results, weights, strict=True)
        return np.concatenate([(np.where(w, it, 0) * w).ravel() for it, w in pairs])

    _, pullback = lf.vjp(lambda it: subject.apply(*with_operand(it)), x)
    ours = pullback(weights)[0].ravel()
    steps, middle = np.eye(x.size).reshape(-1, *x.shape) * STEP, weighed(x)
    right, left = (
        np.array(
            [(weighed(x + sign * it) - middle).sum() / (sign * STEP) for it in steps]
        )
        for sign in (1, -1)
    )
    theirs = (left + right) / 2
    scale = np.maximum(np.abs(theirs), 1)
    is_smooth = np.abs(right - left) <= KINK * scale
    errors = np.where(
        is_smooth, np.nan_to_num(np.abs(ours - theirs) / scale, nan=np.inf), -1
    )
    worst = errors.argmax()
    if errors[worst] < 0:
        return Verdict(
            False, f"gradient of {name}: `eager` is smooth nowhere that was tried"
        )
    if errors[worst] <= TOLERANCE:
        return Verdict(True, f"gradient of {name}: ok, at {is_smooth.sum()} points")
    return Verdict(
        False,
        f"gradient of {name}: {ours[worst]:.6g} at {name}={x.flat[worst]:.6g}, "
        f"where finite differences give {theirs[worst]:.6g}",
    )
