"""The ways to run a program under lanefuse, each with the plain Python that it must equal."""

import functools
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

import lanefuse as lf


def unchanged(value):
    return value


def slope(x, y):
    """The gradient of `y.sum()`. Every program's `y` is `x` times what has no gradient."""
    ratio = y / x
    ratio = ratio.reshape(-1, *x.shape).sum(0)
    return ratio.astype(x.dtype) if isinstance(x, np.ndarray) else ratio.to(x.dtype)


def plain_grad(function):
    def gradient(x, *rest):
        _, y = function(x, *rest)
        return slope(x, y), y

    return gradient


def plain_vjp(function):
    def with_pullback(x, *rest):
        y = function(x, *rest)
        gradient = slope(x, y)
        return y, lambda _: (gradient,)

    return with_pullback


def our_vjp(function):
    return lambda x, *rest: lf.vjp(lambda x: function(x, *rest), x)


def simply(call, arguments):
    return call(*arguments)


def with_backward(call, arguments):
    y = call(*arguments)
    if y.requires_grad:
        y.sum().backward()
    return y


def without_grad(call, arguments):
    import torch

    with torch.no_grad():
        return call(*arguments)


def nested(function, dynamic=False):
    callee = lf.fuse(function)
    return lf.fuse(lambda *arguments: callee(*arguments), dynamic=dynamic)


@dataclass(frozen=True)
class Mode:
    wrap: Callable
    wrap_plainly: Callable = unchanged
    invoke: Callable = simply
    result: str = "y"
    arrays: tuple = ("numpy", "numpy", "torch")
    has_modules: bool = False
    has_source: bool = True
    has_pullback: bool = False
    # Gradients refuse some writes in place, in torch as in lanefuse.
    may_write: bool = True
    replays: bool = True
    # Whether a traced value that is stored outside may stay a Tensor.
    leaves_tensors: bool = False

    @property
    def wraps_methods(self):
        return self.wrap_plainly is unchanged


our_grad = functools.partial(lf.grad, has_aux=True)
GRADIENT = {"wrap_plainly": plain_grad, "result": "y.sum(), y", "may_write": False}
EAGER = {"replays": False, "leaves_tensors": True, "arrays": ("numpy",)}
MODES = {
    "fuse": Mode(lf.fuse),
    "dynamic": Mode(lf.fuse(dynamic=True)),
    "nested": Mode(nested),
    "nested_dynamic": Mode(functools.partial(nested, dynamic=True)),
    "fused_grad": Mode(lambda function: lf.fuse(our_grad(function)), **GRADIENT),
    "grad": Mode(our_grad, **GRADIENT, **EAGER),
    "vjp": Mode(our_vjp, plain_vjp, has_pullback=True, may_write=False, **EAGER),
    "autograd": Mode(lf.fuse, invoke=with_backward, has_modules=True, may_write=False),
    "no_grad": Mode(lf.fuse, invoke=without_grad, has_modules=True),
}
MODES |= {
    f"{name}/no_source": replace(
        mode, has_source=False, replays=False, leaves_tensors=True
    )
    for name, mode in MODES.items()
}
