"""A program on torch's tensors: fused under its autograd, and written for torch and compiled."""

from types import SimpleNamespace
from unittest import mock

import numpy as np
import torch
from torch.nn import functional

import lanefuse as lf
from lanefuse.runtime.frontends.torch import runs

from .subject import NotApplicable, running_a_kernel

_OF_TORCH = """
    abs arange arcsinh arctan2 broadcast_to clip concatenate cos cumprod cumsum diff exp expm1 hypot
    log log_softmax logaddexp maximum mean minimum ones_like prod relu reshape roll sigmoid sign sin
    softmax sqrt stack sum swapaxes tanh tile tril where zeros_like argmax
""".split()  # noqa: SIM905


def _pad(x, width, mode="constant", constant_values=0):
    before, after = width if type(width) is tuple else (width, width)
    if mode == "constant":
        return functional.pad(x, (before, after) * x.ndim, value=constant_values)
    starts = {"edge": (0, -1), "wrap": (-1, 0), "reflect": (1, -2)}[mode]
    for axis in range(x.ndim):
        near, far = x.narrow(axis, starts[0], before), x.narrow(axis, starts[1], after)
        x = torch.cat([near, x, far], axis)
    return x


def _loss(values):
    return sum(((value + 0.25) * value).sum() for value in values)


TORCH = SimpleNamespace(
    **{name: getattr(torch, name) for name in _OF_TORCH},
    copy=torch.clone,
    expand_dims=torch.unsqueeze,
    flip=lambda x, axis: x.flip(axis),
    max=torch.amax,
    min=torch.amin,
    var=lambda x, axis: x.var(axis, correction=0),
    std=lambda x, axis: x.std(axis, correction=0),
    pad=_pad,
    repeat=torch.repeat_interleave,
    sort=lambda x, axis: x.sort(axis).values,
    take_along_axis=torch.take_along_dim,
    silu=functional.silu,
    gelu=lambda x: functional.gelu(x, approximate="tanh"),
    rms_norm=lambda x, gamma: functional.rms_norm(x, x.shape[-1:], eps=1e-5) * gamma,
    layernorm=lambda x, gamma, beta: functional.layer_norm(x, gamma.shape, gamma, beta),
    cross_entropy=lambda x, label: functional.cross_entropy(
        x, label.long(), reduction="none"
    ),
    cummax=lambda x, axis: x.cummax(axis).values,
    stop_gradient=torch.detach,
    add_at=lambda x, indices, values: x.index_put_((indices,), values, accumulate=True),
    loss=_loss,
)


def check_autograd(subject):
    oracle = subject.oracles()[0]
    fused = lf.fuse(subject.function)
    with running_a_kernel():
        oracle.check_gradients(_run(subject, fused, oracle.apart)[1])


def check_torch_compile(subject):
    """Where torch itself does as NumPy does: it has no negative strides, for one thing."""
    oracles = subject.oracles()
    function = subject.define(TORCH)[0]
    oracles = [subject.oracle(oracle.apart) for oracle in oracles[:2]]

    def check(function, oracle, is_training):
        values, gradients = _run(subject, function, oracle.call, is_training)
        oracle.check_values(values)
        if is_training:
            oracle.check_gradients(gradients)

    def agrees(is_training):
        try:
            for oracle in oracles:
                check(function, oracle, is_training)
        except (RuntimeError, ValueError, IndexError, TypeError, AssertionError):
            return False
        return True

    if not (is_training := agrees(True)) and not agrees(False):
        raise NotApplicable
    is_dynamic = subject.calls[0].seed % 8 == 0
    compiled = torch.compile(function, backend="lanefuse", dynamic=is_dynamic)
    try:
        with mock.patch.object(runs, "MIN_OPS", 1), running_a_kernel():
            for oracle in oracles[: 1 + is_dynamic]:
                check(compiled, oracle, is_training)
    finally:
        torch._dynamo.reset_code(function.__code__)


def _run(subject, function, call, is_training=True):
    """The values after a call, and the loss's gradients."""
    arguments = call.arguments(torch.from_numpy)
    leaves = [x.requires_grad_(is_training) for x in arguments[:3]]
    if subject.program.writes_arguments:
        arguments[:3] = (leaf.clone() for leaf in leaves)
    results = function(*arguments)
    seen = [*results, *arguments[:3]]
    values = [np.array(x.detach().numpy()) for x in seen]
    if not is_training:
        return values, None
    terms = seen if subject.program.writes_arguments else results
    loss = _loss(terms) + 0 * sum(x.sum() for x in leaves)
    return values, torch.autograd.grad(loss, leaves)
