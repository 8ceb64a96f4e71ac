"""Checks an op's gradients against finite differences of its `eager`, in float64."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

import lanefuse as lf
from lanefuse.generated.model import Parameter
from lanefuse.runtime.core.dtypes import float64
from lanefuse.runtime.core.host import HostArray
from lanefuse.runtime.gradients.deriving import NoGradient

from . import accuracy, named_axes, trials
from .findings import Verdict
from .subjects import Subject

SHAPE = 6, 6
STEP, TOLERANCE = 1e-6, 1e-6
# Slopes to the left and the right that differ by more than this mark a kink.
KINK = 1e-3


def check(subject: Subject) -> Iterator[Verdict]:
    """Yields a verdict for each float input, unless no result is a float."""
    # A cast is then to float64 too.
    attrs = tuple(["float64" if attr == "float32" else attr for attr in subject.attrs])
    subject = subject._replace(attrs=attrs, dtype=float64, device="cpu")
    op, random = subject.op, np.random.default_rng(0)
    shape = named_axes.draw(op, attrs, named_axes.SMALL, random) if op.axes else SHAPE
    operands = trials.drawn(op, float64, shape, random)
    floats = [at for at, role in enumerate(op.parameters) if role.is_promoted]
    for at in (at for at in floats if not (op.axes and op.parameters[at].is_scalar)):
        values = _moderate(op.parameters[at], np.shape(operands[at]), random)
        operands[at] = values.item() if op.parameters[at].is_scalar else values
    made = subject.results(operands)
    # What is not finite, or no float, gets no weight.
    weights = [
        np.where(np.isfinite(result), random.normal(size=result.shape), 0)
        * (lf.asarray(result).dtype.category == "float")
        for result in made
    ]
    for at in floats if any(map(np.any, weights)) else ():
        if not op.parameters[at].is_scalar:
            try:
                yield _checked(subject, operands, at, weights)
            except NoGradient as error:
                yield Verdict(True, str(error))
                return


def _moderate(parameter: Parameter, shape: Any, random: Generator) -> HostArray:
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
        results = subject.oracle(with_operand(value), widens=False)
        pairs = zip(results, weights, strict=True)
        terms = [(np.where(weight, y, 0) * weight).ravel() for y, weight in pairs]
        return np.concatenate(terms)

    _, pullback = lf.vjp(lambda value: subject.apply(*with_operand(value)), x)
    ours = pullback(weights)[0].ravel()
    axes, middle = np.eye(x.size).reshape(-1, *x.shape), weighed(x)
    right, left = (
        np.array([(weighed(x + step * axis) - middle).sum() / step for axis in axes])
        for step in (STEP, -STEP)
    )
    theirs = (left + right) / 2
    scale = np.maximum(np.abs(theirs), 1)
    is_smooth = np.abs(right - left) <= KINK * scale
    errors = np.nan_to_num(np.abs(ours - theirs) / scale, nan=np.inf)
    worst, title = np.where(is_smooth, errors, -1).argmax(), f"gradient of {name}"
    if not is_smooth.any():
        return Verdict(False, f"{title}: `eager` is smooth nowhere that was tried")
    if errors[worst] <= TOLERANCE:
        return Verdict(True, f"{title}: ok, at {is_smooth.sum()} points")
    found = f"{title}: {ours[worst]:.6g} at {name}={x.flat[worst]:.6g}"
    return Verdict(False, f"{found}, where finite differences give {theirs[worst]:.6g}")
