"""Runs `lanefuse bench`: an op's time, beside its `eager` and beside what the device allows."""

import functools
import itertools
import math
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

import lanefuse as lf
from lanefuse.generated import link
from lanefuse.generated.model import Op, Parameter
from lanefuse.generated.ops import MUL_ADD_OP
from lanefuse.runtime.backends.devices import backend_for, resolve
from lanefuse.runtime.core.host import HostArray
from lanefuse.runtime.gradients.deriving import NoGradient
from lanefuse.runtime.tracing.fuse import Fused, stages_of

from . import accuracy, examples
from .coverage import aligned
from .subjects import Subject

SHAPE, TERMS = (4096, 1024), 1 << 28
BATCH_SECONDS, BATCHES, MAX_SECONDS = 0.02, 9, 3
FAR_BEYOND = 1.25  # of its limit, and so more than noise
# Enough independent chains of multiply-adds to hide their latency, and so many steps of each.
CHAINS, STEPS = 12, 16


class _Call(NamedTuple):
    function: Callable[..., Any]
    arguments: Sequence[Any]

    def seconds(self, count: int) -> float:
        start = time.perf_counter()
        for _ in range(count):
            self.function(*self.arguments)
        lf.sync()
        return (time.perf_counter() - start) / count


def bench(op: Op, example: str | None, devices: Sequence[str]) -> Iterator[str]:
    """Yields the report's lines."""
    operands, attrs = examples.operands_of(op, example, SHAPE, TERMS)
    passed = itertools.compress(operands, (not x.is_position for x in op.parameters))
    yield f"{op.name}({', '.join(map(_shown, [*passed, *attrs]))})"
    random = np.random.default_rng(0)
    sizes = (size for x in operands for size in getattr(x, "shape", ()))
    fill = functools.partial(_filled, random, min(sizes, default=1))
    operands = [*map(fill, op.parameters, operands)]
    real = (name for name in lf.devices() if not backend_for(name).is_software)
    for device in [*map(resolve, devices)] or real:
        yield f"\n{device}: {backend_for(device).description}"
        yield from _on_device(op, attrs, operands, device)


def _shown(operand: Any) -> str:
    if isinstance(operand, lf.Tensor):
        return f"{operand.dtype}{[*operand.shape]}"
    return str(operand) if isinstance(operand, lf.DType) else repr(operand)


def _filled(random: np.random.Generator, shortest: int, role: Parameter, x: Any) -> Any:
    """An array of x's shape and dtype, from the parameter's domain. An integer may be an index."""
    if not isinstance(x, lf.Tensor):
        return x
    values: HostArray = np.asarray(random.standard_normal(x.shape))
    if role.domain and math.isfinite(role.domain.high - role.domain.low):
        values = accuracy.sample(role, x.shape, lf.float32, random)
    elif role.domain:
        values = np.where(accuracy.is_in_domain(role, values), values, -values)
        values = values.clip(*role.domain[:2])
    elif x.dtype.category == "int":
        values = np.asarray(random.integers(0, max(shortest, 1), x.shape))
    if x.dtype.category == "block":
        return lf.quantize(lf.asarray(values, lf.float32, "cpu"), x.dtype)
    return lf.asarray(values > 0 if x.dtype is lf.bool else values, x.dtype, "cpu")


def _on_device(op: Op, attrs: Any, operands: list[Any], device: str) -> Iterator[str]:
    given = [x.to(device) if isinstance(x, lf.Tensor) else x for x in operands]
    forward = _Call(lf.fuse(lambda *own: link.apply(op, own, attrs, None)), given)
    arrays = [x for x in operands if isinstance(x, lf.Tensor)]
    dtype = next((x.dtype for x in arrays if x.dtype.category == "float"), lf.float32)
    # It returns what the op would write.
    subject = Subject.of(op, attrs, dtype, device)
    kept = [not role.is_address for role in op.parameters]
    read = [*itertools.compress(given, kept)]
    made = [value for _, value in op.paired(subject.apply(*read))]
    calls, remarks = {"forward": (forward, [*read, *made])}, []
    try:
        if backward := _backward(subject, read, made):
            grads = backward.function(*backward.arguments)
            calls["backward"] = backward, [*backward.arguments, *grads]
    except NoGradient:
        remarks.append("It has no gradient.")
    eager = _eager(subject, [*itertools.compress(operands, kept)], made[0].shape)
    rows = [["", "time", "eager", "limit", "of the limit", "the limit is"]]
    for name, (call, moved) in calls.items():
        limits = {"a copy of as many bytes": (_copy(moved, device), 1.0)}
        if terms := _terms(call):
            peak, count = _multiply_adds(dtype.lane, device)
            limits["the peak rate of multiply-adds"] = peak, terms / count
        peers = [peer for peer, _ in limits.values()] + [eager] * (call is forward)
        ours, *theirs = _in_turns([call, *peers])
        pairs = zip(limits.items(), theirs, strict=False)
        limit, kind = max(
            (seconds * scale, kind) for (kind, (_, scale)), seconds in pairs
        )
        slower = f"{_time(theirs[-1])}, {theirs[-1] / ours:.1f}x" * (call is forward)
        if limit > FAR_BEYOND * ours:
            remarks.append(f"The {name} limit counts bytes or terms that the op skips.")
        rows.append(
            [name, _time(ours), slower, _time(limit), f"{limit / ours:.0%}", kind]
        )
    yield from (f"  {line}" for line in (*aligned(rows), *remarks))


def _backward(subject: Subject, given: list[Any], made: list[Any]) -> _Call | None:
    """The gradients of all its float arrays, from its inputs and its results' gradients."""

    def is_float(x: Any) -> bool:
        return isinstance(x, lf.Tensor) and x.dtype.category == "float"

    def gradients(*arguments: Any) -> Any:
        operands, seeds = arguments[: len(given)], arguments[len(given) :]

        def function(*varied: Any) -> Any:
            changed = dict(zip(places, varied, strict=True))
            results = subject.apply(
                *(changed.get(at, x) for at, x in enumerate(operands))
            )
            return [y for _, y in subject.op.paired(results) if is_float(y)]

        return lf.vjp(function, *(operands[at] for at in places))[1]([*seeds])

    roles = enumerate(subject.op.parameters)
    places = [at for at, role in roles if role.is_promoted and is_float(given[at])]
    seeds = [lf.ones_like(y) for y in made if is_float(y)]
    return _Call(lf.fuse(gradients), [*given, *seeds]) if places and seeds else None


def _eager(subject: Subject, operands: list[Any], shape: tuple[int, ...]) -> _Call:
    """Its NumPy form, on the CPU."""

    def argument(role: Parameter, x: Any) -> Any:
        if role.is_position:
            return np.arange(math.prod(shape)).reshape(shape)
        if isinstance(x, lf.Tensor):
            return (
                lf.cast(x, lf.float32) if x.dtype.category == "block" else x
            ).numpy()
        number: Any = role.default if x is None else x
        if role.is_integer:
            return (
                int(number) if subject.op.axes and role.is_scalar else np.int64(number)
            )
        return accuracy.cast(number, lf.bool if role.is_condition else subject.dtype)

    arguments = map(argument, subject.op.parameters, operands)
    attrs = (getattr(attr, "name", attr) for attr in subject.attrs)
    return _Call(np.errstate(all="ignore")(subject.op.eager), [*arguments, *attrs])


def _copy(moved: Sequence[Any], device: str) -> _Call:
    """A call that reads and writes as many bytes as these arrays have."""
    count = sum(x.nbytes for x in moved if isinstance(x, lf.Tensor)) // 8
    return _Call(lf.store, [lf.ones(count, lf.float32, device) for _ in range(2)])


def _terms(call: _Call) -> int:
    """How many terms the call's sums over named axes have, those that a mask rules out too."""
    assert isinstance(call.function, Fused)
    graph, _ = stages_of(call.function, ((*call.arguments,), {}))
    sums = (step for step in graph.instructions if step.depth)
    return sum(math.prod((*step.domain, *step.depth)) for step in sums)


def _multiply_adds(lane: lf.DType, device: str) -> tuple[_Call, int]:
    """A call that does next to nothing but multiply-adds, and how many."""

    def chains(x: Any) -> Any:
        totals = [x + start for start in range(1, CHAINS + 1)]
        for _ in range(STEPS):
            totals = [link.apply(MUL_ADD_OP, (y, x, x), (), None) for y in totals]
        return functools.reduce(lf.add, totals)

    x = lf.full(1 << (18 if device == "cpu" else 24), 0.5, lane, device)
    return _Call(lf.fuse(chains), [x]), x.size * CHAINS * STEPS


def _in_turns(calls: Sequence[_Call]) -> list[float]:
    """Each call's least time. They take turns, so that a busy machine slows all alike."""
    first = [min(call.seconds(1), call.seconds(1)) for call in calls]
    best = first.copy()
    for batch in range(BATCHES):
        for at, call in enumerate(calls):
            if first[at] * batch < MAX_SECONDS:
                count = math.ceil(BATCH_SECONDS / first[at])
                best[at] = min(best[at], call.seconds(count))
    return best


def _time(seconds: float) -> str:
    unit, scale = ("us", 1e6) if seconds < 1e-3 else ("ms", 1e3)
    return f"{seconds * scale:,.{2 if seconds * scale < 100 else 0}f} {unit}"
