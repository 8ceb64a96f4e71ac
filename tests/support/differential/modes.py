"""The ways of running a program that need only lanefuse."""

import functools
import operator
import os
from unittest import mock

import numpy as np

import lanefuse as lf
from lanefuse.runtime.execution import stored_plans
from tests.support.sameness import tracing_everything

from ..running import is_native, put, traced
from .namespaces import LANEFUSE, NUMPY
from .reference import FLOATS, values_of
from .subject import NotApplicable, running_a_kernel


def check_trace(subject):
    subject.check_bits(functools.partial(traced, subject.function), subject.calls[:1])


def check_fuse(subject):
    """Five calls of one signature, with other values and another overlap."""
    fused = lf.fuse(subject.function)
    subject.check_bits(fused, subject.calls[: 5 if subject.is_on_cpu else 1])
    if subject.is_on_cpu:
        subject.check_bits(fused, subject.calls[:5], np.asarray)
        arguments = subject.calls[1].arguments()
        assert is_native(fused, *arguments) or "fallback" in fused.explain(*arguments)


def check_dynamic(subject):
    dynamic = lf.fuse(subject.function, dynamic=True)
    if subject.is_on_cpu:
        subject.check_bits(dynamic, subject.calls * 2, np.asarray)
    else:
        subject.check_bits(dynamic, subject.shapes[:2])
    _assert_symbolic(dynamic)


def check_nested(subject):
    """As a callee, whose graph is copied into its caller's, with a plan from the disk."""
    callee = lf.fuse(subject.function)
    with mock.patch.object(stored_plans, "MIN_INSTRUCTIONS", 0):
        for dynamic in False, True:
            caller = lf.fuse(lambda *arguments: callee(*arguments), dynamic=dynamic)
            with mock.patch.dict(os.environ, LANEFUSE_CACHE_MB="16"):
                subject.check_bits(
                    caller, subject.calls if dynamic else subject.calls[:2]
                )


def check_jit(subject):
    oracles, function = subject.oracles(), subject.define(NUMPY, lf.jit)[0]
    with tracing_everything():
        for oracle in oracles:
            arguments = oracle.call.arguments()
            with running_a_kernel(oracle is oracles[0]):
                results = function(*arguments)
            oracle.check_values(values_of(results, arguments))


def check_grad(subject):
    """Of each way of running the function, and in each."""
    gradient = lf.grad(subject.loss, FLOATS)
    subject.check_gradients(
        lf.fuse(gradient), subject.calls[: 4 if subject.is_on_cpu else 1]
    )
    dynamic = lf.fuse(gradient, dynamic=True)
    subject.check_gradients(
        dynamic,
        subject.calls[2:] + subject.shapes if subject.is_on_cpu else subject.shapes[:2],
    )
    _assert_symbolic(dynamic)
    for wrap in lf.fuse, lf.fuse(dynamic=True), lf.jit:
        loss = subject.define(LANEFUSE, wrap)[1]
        subject.check_gradients(lf.grad(loss, FLOATS), subject.calls[:1])


def check_vjp(subject):
    """The backward pass is in a later trace, or follows a look at the result."""

    def pulled(*arguments):
        value, pullback = lf.vjp(
            lambda *x: subject.loss(*x, *arguments[3:]), *arguments[:3]
        )
        return pullback(1.0)

    def looked(*arguments):
        value = subject.loss(*arguments)
        return value if value < np.inf else 0.0

    oracle = subject.oracles()[0]
    for gradient in pulled, lf.grad(looked, FLOATS):
        oracle.check_gradients(gradient(*oracle.apart.arguments(put)))


def check_second_order(subject):
    oracles, gradient = subject.oracles()[:2], lf.grad(subject.loss, FLOATS)
    # Differences would see through it.
    if "stop_gradient" in subject.program.text:
        raise NotApplicable

    def slope(direction, *arguments):
        return sum(map(np.sum, map(operator.mul, gradient(*arguments), direction)))

    second = lf.fuse(lf.grad(slope, (1, 2, 3)), dynamic=True)
    for oracle in oracles:
        oracle.check_second_derivatives(
            second(oracle.direction, *oracle.apart.arguments())
        )


def _assert_symbolic(dynamic):
    """A function that raises on symbols is run on plain numbers, which would hide the fault."""
    assert all(traces.takes_symbols for traces in dynamic._cache.traces.values())
