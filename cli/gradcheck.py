"""Checks an op's gradients against finite differences of its `eager`, and those in float32 against them."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.random import Generator

import lanefuse as lf
from lanefuse.generated.model import Op, Parameter
from lanefuse.generated.ops import DETACHED_OP
from lanefuse.runtime.core.dtypes import DType, float32, float64
from lanefuse.runtime.core.host import HostArray
from lanefuse.runtime.gradients.deriving import NoGradient
from lanefuse.runtime.ir.formulas import as_formula

from . import accuracy, named_axes, trials
from .findings import Verdict
from .subjects import Subject
from .trials import is_lane_op

SHAPE, LONG_ROWS = (6, 6), (3, 2048)
STEP, TOLERANCE = 1e-6, 1e-6
# Slopes to the left and the right that differ by more than this mark a kink.
KINK = 1e-3
# Far from 0: how far, the error allowed, and the shape in which a lane op is tried.
FAR, FAR_TOLERANCE, LANES = 100, 1e-3, (4, 256)
# In float32: the error allowed, beside the largest slope; and the share of slopes that may be
# further out, since rounding can put an input on the other side of a kink.
ROUGHLY, NEAR_KINKS = 1e-2, 0.01


def check(subject: Subject) -> Iterator[Verdict]:
    """Yields a verdict for each float input, unless no result is a float."""
    subject = _in_float64(subject)
    op, attrs, random = subject.named, subject.attrs, np.random.default_rng(0)
    shape: Any = SHAPE[0], trials.row_length(op, attrs, SHAPE[1])
    if op.axes:
        shape = named_axes.draw(op, attrs, named_axes.SMALL, random)
    operands = _operands(op, shape, random)
    weights = _weights(subject.results(operands), random)
    for at in _float_inputs(op) if any(map(np.any, weights)) else ():
        try:
            verdict = _checked(subject, operands, at, weights)
            yield verdict.passes and _miss_further_out(subject, shape, at) or verdict
        except NoGradient as error:
            yield Verdict(True, str(error).replace(f"{op.package}'s", "the"))
            return


def _miss_further_out(subject: Subject, shape: Any, at: int) -> Verdict | None:
    """Tries the rest of the domain, where a gradient may take another branch."""
    op, random = subject.named, np.random.default_rng(1)
    operands = _operands(op, LANES if is_lane_op(op) else shape, random)
    for place in _float_inputs(op):
        role, values = op.parameters[place], operands[place]
        low, high, whole = role.domain or (-FAR, FAR, False)
        if max(low, -FAR) < min(high, FAR) and not whole:
            values[...] = random.uniform(max(low, -FAR), min(high, FAR), values.shape)
    weights = _weights(subject.results(operands), random)
    verdict = _checked(subject, operands, at, weights, is_far=True)
    return None if verdict.passes else verdict


def check_float32(subject: Subject) -> Iterator[Verdict]:
    """Compares the gradients on the subject's device with the CPU's in float64, on long rows."""
    op, random, wider = subject.named, np.random.default_rng(0), _in_float64(subject)
    places, count = _float_inputs(op), 0
    for shape in _long_shapes(subject, random):
        operands = _floats_in(float32, _operands(op, shape, random))
        for at in places if is_lane_op(op) else ():
            _spread(op.parameters[at], operands[at][0], random)
        weights = _weights(subject.results(operands), random)
        if not (places and any(map(np.any, weights))):
            return
        try:
            exact = _gradients(wider, _floats_in(float64, operands), places, weights)
        except NoGradient:
            return
        actual = _gradients(subject, operands, places, _floats_in(float32, weights))
        for at, ours, theirs in zip(places, actual, exact, strict=True):
            count += ours.size
            if (worst := _worst_miss(ours, theirs)) is not None:
                name, x = op.parameters[at].name, operands[at]
                found = f"{ours.flat[worst]:.6g} at {name}={x.flat[worst]:.6g}, of shape {x.shape}"
                truth = f"where float64 gives {theirs.flat[worst]:.6g}"
                yield Verdict(False, f"gradient of {name} in float32: {found}, {truth}")
                return
    if count:
        text = f"gradients in float32, on long rows: ok, at {count:,} points"
        yield Verdict(True, text)


def _long_shapes(subject: Subject, random: Generator) -> Iterator[Any]:
    """With named axes, each in turn is long, if the op's conditions allow that."""
    op, (rows, length) = subject.named, LONG_ROWS
    if not op.axes:
        yield rows, trials.row_length(op, subject.attrs, length)
        return
    for axis in named_axes.names_of(op.axes):
        with suppress(ValueError):
            sizes, long = named_axes.SMALL, {axis: length}
            yield named_axes.draw(op, subject.attrs, sizes, random, fixed=long)


def _gradients(
    subject: Subject, operands: list[Any], places: list[int], weights: list[HostArray]
) -> list[HostArray]:
    pullback = subject.pullback(subject.on_device(operands), places)
    return [grad.numpy() for grad in pullback(subject.on_device(weights))]


def _worst_miss(ours: HostArray, exact: HostArray) -> int | None:
    with np.errstate(all="ignore"):
        counts = np.isfinite(accuracy.cast(exact, float32))
        allowed = ROUGHLY * np.abs(exact[counts]).max(initial=1e-3)
        errors = np.where(
            counts, np.nan_to_num(np.abs(ours - exact), nan=np.inf, posinf=np.inf), 0
        )
    is_wrong = (
        np.isinf(errors).any() or (errors > allowed).sum() > NEAR_KINKS * errors.size
    )
    return int(errors.argmax()) if is_wrong else None


def _in_float64(subject: Subject) -> Subject:
    # A cast is then to float64 too.
    attrs = tuple(["float64" if attr == "float32" else attr for attr in subject.attrs])
    return subject._replace(attrs=attrs, dtype=float64, device="cpu")


def _float_inputs(op: Op) -> list[int]:
    roles = enumerate(op.parameters)
    return [at for at, role in roles if role.is_promoted and not role.is_scalar]


def _operands(op: Op, shape: Any, random: Generator) -> list[Any]:
    operands = trials.drawn(op, float64, shape, random)
    for at, role in enumerate(op.parameters):
        if role.is_promoted and not (op.axes and role.is_scalar):
            values = _moderate(role, np.shape(operands[at]), random)
            operands[at] = values.item() if role.is_scalar else values
    return operands


def _weights(results: list[HostArray], random: Generator) -> list[HostArray]:
    """A random cotangent for each result. What is not finite, or no float, gets none."""
    return [
        np.where(np.isfinite(result), random.normal(size=result.shape), 0)
        * (lf.asarray(result).dtype.category == "float")
        for result in results
    ]


def _floats_in(dtype: DType, values: list[Any]) -> list[Any]:
    """The values, with each array of floats among them converted."""

    def converted(value: Any) -> Any:
        is_float = isinstance(value, np.ndarray) and value.dtype.kind == "f"
        return accuracy.cast(value, dtype) if is_float else value

    return [*map(converted, values)]


def _spread(parameter: Parameter, row: HostArray, random: Generator) -> None:
    """Fills a row from all of a finite domain, since a slope may overflow only near its ends."""
    if parameter.domain and np.isfinite(parameter.domain[:2]).all():
        row[...] = accuracy.sample(parameter, row.shape, float32, random)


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


@np.errstate(all="ignore")
def _checked(
    subject: Subject,
    operands: list[Any],
    at: int,
    weights: list[HostArray],
    is_far: bool = False,
) -> Verdict:
    x, name = operands[at], subject.op.parameters[at].name

    def weighed(value: HostArray) -> HostArray:
        changed = [*operands[:at], value, *operands[at + 1 :]]
        results = subject.oracle(changed, widens=False)
        pairs = zip(results, weights, strict=True)
        terms = [(np.where(weight, y, 0) * weight).ravel() for y, weight in pairs]
        return np.concatenate(terms)

    ours = subject.pullback(operands, [at])(weights)[0].ravel()
    middle = weighed(x)

    def slopes(step: float) -> HostArray:
        if is_lane_op(subject.op):
            return np.asarray((weighed(x + step) - middle) / step)
        axes = np.eye(x.size).reshape(-1, *x.shape)
        return np.array(
            [(weighed(x + step * axis) - middle).sum() / step for axis in axes]
        )

    right, left = slopes(STEP), slopes(-STEP)
    theirs = (left + right) / 2
    scale = np.maximum(np.abs(theirs), 1)
    is_smooth = np.abs(right - left) <= KINK * scale
    if is_far:
        # Beside a large result, a small step is lost in rounding.
        size = np.abs(middle) if is_lane_op(subject.op) else np.abs(middle).sum()
        is_smooth &= np.spacing(size) < STEP * TOLERANCE * scale
    errors = np.nan_to_num(np.abs(ours - theirs) / scale, nan=np.inf)
    worst, title = np.where(is_smooth, errors, -1).argmax(), f"gradient of {name}"
    if not is_smooth.any():
        return Verdict(is_far, f"{title}: `eager` is smooth nowhere that was tried")
    if errors[worst] <= (FAR_TOLERANCE if is_far else TOLERANCE):
        return Verdict(True, f"{title}: ok, at {is_smooth.sum()} points")
    found = f"{title}: {ours[worst]:.6g} at {name}={x.flat[worst]:.6g}"
    found += f", where finite differences give {theirs[worst]:.6g}"
    if _is_detached(subject.op):
        return Verdict(True, f"{found}; `detached` asks for a difference")
    return Verdict(False, found)


def _is_detached(op: Op) -> bool:
    """Whether its gradient is derived from a formula that holds some value constant."""
    nodes = (node for form in op.formulas.values() for node in as_formula(form).nodes)
    return not op.gradients and any(node.detail is DETACHED_OP for node in nodes)
