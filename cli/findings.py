"""How far an op's results are from its oracle's, and where."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from lanefuse.generated.model import Op
from lanefuse.runtime.core.dtypes import DType, float32, from_numpy
from lanefuse.runtime.core.host import HostArray

from . import accuracy
from .trials import SWEEP_STEP

# In a sweep, correctly rounded results go unjudged, but for one in so many.
JUDGED_ANYWAY = 251


@dataclass(order=True)
class Case:
    error: float = -1.0  # in units in the last place
    text: str = field(default="", compare=False)


@dataclass
class Findings:
    count: int = 0
    misses: int = 0
    worst: Case = field(default_factory=Case)
    worst_miss: Case = field(default_factory=Case)
    # The largest error for each sign and exponent of the first input.
    by_exponent: HostArray = field(default_factory=lambda: np.full(512, -1.0))

    def add(self, other: "Findings") -> None:
        self.count += other.count
        self.misses += other.misses
        self.worst, self.worst_miss = max(self.worst, other.worst), max(
            self.worst_miss, other.worst_miss
        )
        self.by_exponent = np.maximum(self.by_exponent, other.by_exponent)


def oracle(op: Op, attrs: tuple[Any, ...], operands: list[Any]) -> HostArray:
    if operands[0].dtype.kind == "f":
        operands = [
            accuracy.wide(accuracy.cast(each, float32) if np.isscalar(each) else each)
            for each in operands
        ]
    arguments = [
        value != 0 if each.is_condition else value
        for each, value in zip(op.parameters, operands, strict=True)
    ]
    with np.errstate(all="ignore"):
        return np.asarray(op.eager(*arguments, *attrs))


def judge(
    op: Op,
    operands: list[Any],
    actual: HostArray,
    exact: HostArray,
    keeps_subnormals: bool,
) -> Findings:
    dtype, exact = from_numpy(actual.dtype), np.broadcast_to(exact, actual.shape)
    counts = np.ones(actual.shape, bool)
    for parameter, values in zip(op.parameters, operands, strict=True):
        if parameter.domain and not op.reduces:
            counts &= accuracy.is_in_domain(parameter, values)
    if not keeps_subnormals:
        counts &= ~accuracy.involves_subnormals(op, [exact, *operands])
    findings = Findings(count=int(np.count_nonzero(counts)))
    if actual.size >= SWEEP_STEP:
        counts &= _is_doubtful(actual, accuracy.cast(exact, dtype))
    places = np.nonzero(counts)
    actual, exact = actual[places], exact[places]
    if not actual.size:
        return findings
    errors = _errors(op, actual, exact, dtype)
    is_miss = (
        accuracy.misses(op, actual, exact, dtype) if op.accuracy else np.isinf(errors)
    )

    def case(among: HostArray) -> Case:
        at = int(np.argmax(among))
        place = tuple(axis[at] for axis in places)
        shown = (
            (
                f"{parameter.name}={values[place]!s}"
                if isinstance(values, np.ndarray)
                else f"{parameter.name}={values:.9g}"
            )
            for parameter, values in zip(op.parameters, operands, strict=True)
        )
        where = (
            f"in a row of {operands[0].shape[-1]}"
            if op.per_row
            else f"at {', '.join(shown)}"
        )
        return Case(float(errors[at]), f"{where}: {actual[at]!s} for {exact[at]:.9g}")

    findings.worst, findings.misses = case(errors), int(np.count_nonzero(is_miss))
    if findings.misses:
        findings.worst_miss = case(np.where(is_miss, errors, -1))
    if not op.per_row:
        exponents = accuracy.cast(operands[0][places], float32).view(np.uint32) >> 23
        np.maximum.at(findings.by_exponent, exponents, errors)
    return findings


def _is_doubtful(actual: HostArray, rounded: HostArray) -> HostArray:
    bits = f"u{actual.itemsize}"
    is_doubtful: HostArray = actual.view(bits) != rounded.view(bits)
    is_doubtful &= (actual == actual) | (rounded == rounded)
    is_doubtful[::JUDGED_ANYWAY] = True
    return is_doubtful


def _errors(op: Op, actual: HostArray, exact: HostArray, dtype: DType) -> HostArray:
    """In units in the last place. One that only the absolute tolerance excuses counts as 0."""
    if dtype.kind != "float":
        return np.where(actual == exact, 0, np.inf)
    with np.errstate(all="ignore"):
        largest = float(np.finfo(dtype.numpy).max)
        distance = np.abs(
            accuracy.wide(actual).clip(-largest, largest)
            - accuracy.wide(exact).clip(-largest, largest)
        )
        errors = np.nan_to_num(
            distance / accuracy.ulp(accuracy.wide(exact), dtype),
            nan=np.inf,
            posinf=np.inf,
        )
    ulps, _, atol = op.accuracy or (0, 0, 0)
    is_excused = (distance <= atol) & (errors > ulps)
    return np.where(is_excused | np.isnan(actual) & np.isnan(exact), 0, errors)
