"""How far an op's results are from its oracle's, and where."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import ml_dtypes
import numpy as np

from lanefuse.generated.model import Accuracy, Op
from lanefuse.runtime.core.dtypes import DType, float32, from_numpy
from lanefuse.runtime.core.host import HostArray

from . import accuracy
from .trials import SWEEP_STEP

# In a sweep, correctly rounded results go unjudged, but for one in so many.
JUDGED_ANYWAY = 251


class NotRun(Exception):
    """Something could not be checked here. It may be right or wrong."""


class Verdict(NamedTuple):
    passes: bool
    text: str


@dataclass(order=True)
class Case:
    error: float = -1.0
    text: str = field(default="", compare=False)
    unit: str = field(default="ULP", compare=False)

    def __str__(self) -> str:
        return f"{self.error:.3g} {self.unit} {self.text}"


@dataclass
class Findings:
    count: int = 0
    misses: int = 0
    worst: Case = field(default_factory=Case)
    worst_miss: Case = field(default_factory=Case)
    # The worst of the results that only the absolute tolerance lets pass.
    excused: Case = field(default_factory=Case)
    # The largest error for each sign and exponent of the first input.
    by_exponent: HostArray = field(default_factory=lambda: np.full(512, -1.0))

    def add(self, other: "Findings") -> None:
        self.count += other.count
        self.misses += other.misses
        self.worst = max(self.worst, other.worst)
        self.worst_miss = max(self.worst_miss, other.worst_miss)
        self.excused = max(self.excused, other.excused)
        self.by_exponent = np.maximum(self.by_exponent, other.by_exponent)


def judge(
    op: Op,
    bound: Accuracy | None,
    operands: list[Any],
    actual: HostArray,
    exact: HostArray,
    keeps_subnormals: bool,
    any_zero: bool,
) -> Findings:
    """With `any_zero`, a tolerance also lets a zero have the other sign."""
    actual = np.atleast_1d(actual)
    dtype, exact = from_numpy(actual.dtype), np.broadcast_to(exact, actual.shape)
    # These operands have an element for each of the result's, or are one number.
    given = {
        role: values
        for role, values in zip(op.parameters, operands, strict=True)
        if values is not None and np.shape(values) in ((), actual.shape) and not op.axes
    }
    counts = np.ones(actual.shape, bool)
    for parameter, values in given.items():
        if parameter.domain and not op.reduces:
            counts &= accuracy.is_in_domain(parameter, values)
    if not keeps_subnormals:
        counts &= ~accuracy.involves_subnormals(op, [exact, *given.values()])
    findings = Findings(count=int(np.count_nonzero(counts)))
    if actual.size >= SWEEP_STEP and op.is_plain:
        counts &= _is_doubtful(actual, accuracy.cast(exact, dtype))
    places = np.nonzero(counts)
    actual, exact = actual[places], exact[places]
    if not actual.size:
        return findings
    errors, excused = _errors(bound, actual, exact, dtype)
    is_miss = np.isinf(errors)
    if bound:
        if exact.dtype == np.longdouble != np.float64:
            # The oracle has only 11 bits more, so it cannot tell which way a near tie rounds.
            bound = bound._replace(ulp=max(bound.ulp, 0.5 + 2**-10))
        is_miss = accuracy.misses(op, actual, exact, dtype, bound)
        if any_zero and (bound.atol or bound.rtol):
            is_miss &= (actual != 0) | (exact != 0)

    digits = 17 if dtype.real.block_bytes == 8 else 9

    def case(among: HostArray) -> Case:
        at = int(np.argmax(among))
        place = tuple(axis[at] for axis in places)
        shown = (
            f"{parameter.name}={_shown(values[place] if np.ndim(values) else values)}"
            for parameter, values in given.items()
        )
        where = f"at {', '.join(shown)}"
        if op.axes:
            pairs = zip(op.parameters, operands, strict=True)
            facts = (f"{role.name} {np.shape(x) or _shown(x)}" for role, x in pairs)
            where = f"at {[*map(int, place)]}, with {', '.join(facts)}"
        elif op.per_row or op.parameters[0] not in given:
            where = f"in a row of {operands[0].shape[-1]}"
        return Case(
            float(errors[at]), f"{where}: {actual[at]!s} for {exact[at]:.{digits}g}"
        )

    findings.worst, findings.misses = case(errors), int(np.count_nonzero(is_miss))
    if excused.any():
        findings.excused = Case(float(excused.max()), case(excused).text, "absolute")
    if findings.misses:
        findings.worst_miss = case(np.where(is_miss, errors, -1))
    if op.parameters[0] in given:
        bits = accuracy.cast(operands[0][places].real, float32).view(np.uint32)
        np.maximum.at(findings.by_exponent, bits >> 23, errors)
    return findings


def _shown(value: object) -> str:
    return f"{value:.9g}" if type(value) is float else str(value)


def _is_doubtful(actual: HostArray, rounded: HostArray) -> HostArray:
    bits = f"u{actual.itemsize}"
    is_doubtful: HostArray = actual.view(bits) != rounded.view(bits)
    is_doubtful &= (actual == actual) | (rounded == rounded)
    is_doubtful[::JUDGED_ANYWAY] = True
    return is_doubtful


def _errors(
    bound: Accuracy | None, actual: HostArray, exact: HostArray, dtype: DType
) -> tuple[HostArray, HostArray]:
    """The errors in ULP, and apart from them the distances that only `atol` excuses."""
    if dtype.category in ("bool", "int"):
        return np.where(actual == exact, 0, np.inf), np.zeros(actual.shape)
    largest = float(ml_dtypes.finfo(dtype.real.numpy).max)  # type: ignore[no-untyped-call]
    with np.errstate(all="ignore"):
        parts = [
            [part(accuracy.wide(z)).clip(-largest, largest) for z in (actual, exact)]
            for part in (np.real, np.imag)
        ]
        distance = np.maximum(*(np.abs(ours - theirs) for ours, theirs in parts))
        unit = accuracy.ulp(np.abs(accuracy.wide(exact)), dtype.real)
        errors = np.nan_to_num(distance / unit, nan=np.inf, posinf=np.inf)
    ulps, _, atol = bound or (0, 0, 0)
    is_excused = (distance <= atol) & (errors > ulps)
    is_right = is_excused | np.isnan(actual) & np.isnan(exact)
    return np.where(is_right, 0, errors), np.where(is_excused, distance, 0)
