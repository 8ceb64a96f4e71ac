"""Compares a function and its gradients with another that torch runs in float64."""

import numpy as np

import lanefuse as lf

from .rigs import require_module
from .running import put
from .sources import plan_of


def with_gradients(function):
    """The results, and then the gradients of the float arguments for these seeds."""

    def both(seeds, *arguments):
        floats = [at for at, x in enumerate(arguments) if x.dtype.category == "float"]

        def of_floats(*given):
            changed = dict(zip(floats, given, strict=True))
            made = function(*(changed.get(at, x) for at, x in enumerate(arguments)))
            return tuple(made) if isinstance(made, tuple) else (made,)

        made, pullback = lf.vjp(of_floats, *(arguments[at] for at in floats))
        return *made, *pullback(tuple(seeds))

    return both


def assert_as_torch(ours, theirs, arrays, random, tolerance=2e-5):
    torch = require_module("torch")
    leaves = [
        (
            torch.tensor(x.astype(float), requires_grad=True)
            if x.dtype.kind == "f"
            else torch.tensor(x)
        )
        for x in arrays
    ]
    expected = theirs(*leaves)
    expected = expected if isinstance(expected, tuple) else (expected,)
    seeds = [random.standard_normal(x.shape, np.float32) for x in expected]
    floats = [x for x in leaves if x.requires_grad]
    gradients = torch.autograd.grad(expected, floats, [*map(torch.tensor, seeds)])
    actual = lf.fuse(with_gradients(ours))([*map(put, seeds)], *map(put, arrays))
    for found, wanted in zip(actual, (*expected, *gradients), strict=True):
        wanted = wanted.detach().numpy()
        assert found.shape == wanted.shape
        bound = tolerance * np.abs(wanted).max(initial=1)
        np.testing.assert_allclose(found.numpy(), wanted, 0, bound, equal_nan=False)


def largest_buffer(function, *arguments):
    """The bytes of the largest buffer that a call would allocate and release."""
    plan = plan_of(lf.fuse(function), *arguments)
    assert all(step.group.dialect for step in plan.steps)
    released = (slot for step in plan.steps for slot in step.releases)
    return max((plan.slots[slot].nbytes for slot in released), default=0)
