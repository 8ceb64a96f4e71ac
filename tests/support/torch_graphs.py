"""Random functions, written once for lanefuse and torch, whose gradients must agree.

python -m tests.support.torch_graphs FIRST COUNT
"""

import random
import sys
import types

import numpy as np
import torch
from torch.nn import functional

import lanefuse as lf

# Each is Python, over values a and b of one shape, an axis, and `xp`, which is either library.
STEPS = """
    a + b;a - b;a * b;a / (b * b + 1);-a;a * 0.5 + 1;2 / (a * a + 1);a ** 2;a ** 3;abs(a)
    xp.exp(-a * a);xp.log(a * a + 1);xp.sqrt(a * a + 1);xp.tanh(a);xp.sin(a);xp.cos(a)
    xp.sigmoid(a);xp.erf(a);xp.atan2(a, b * b + 1);xp.hypot(a, b * b + 1);xp.logaddexp(a, b)
    xp.expm1(xp.tanh(a));xp.asinh(a);(a * a + 0.5) ** xp.sin(b);xp.rsqrt(a * a + 0.1)
    xp.relu(a);xp.silu(a);xp.gelu(a, approximate="none");xp.gelu(a, approximate="tanh")
    xp.maximum(a, b);xp.minimum(a, b);xp.clamp(a, -0.55, 0.75);xp.where(a > 0.1, a * b, b)
    xp.stop_gradient(a) * b;xp.floor(a + 0.37) * b;a * xp.sum(b);a * b[0];a + b[..., :1]
    a * xp.sum(b, axis, keepdims=True);a - xp.mean(b, axis, keepdims=True)
    a * xp.max(b, axis, keepdims=True);a + xp.min(b, axis, keepdims=True)
    a + xp.prod(xp.sin(b), axis, keepdims=True);a * xp.var(b, axis, keepdims=True)
    a + xp.std(b + ramp, axis, keepdims=True);a * xp.mean(b, (0, -1), keepdims=True)
    xp.softmax(a, axis);xp.log_softmax(a, axis);xp.rms_norm(a, row(b))
    xp.layernorm(a, row(b), row(a));a * xp.cross_entropy(b, labels)[..., None]
    xp.cumsum(a, axis);xp.cumprod(xp.sin(a), axis);xp.cummax(a + ramp, axis);xp.sort(a + ramp, axis)
    xp.flip(a, (axis,));xp.roll(a, 1, axis);xp.swapaxes(a, 0, -1).reshape(a.shape)
    xp.concat([a[..., 1:], b[..., :1]], -1);xp.stack([a, b])[1] + xp.stack([a, b], -1)[..., 0]
    a[picks];a[..., columns] * b;a[picks, ..., columns[:1]][..., None]
    xp.tanh(a @ xp.swapaxes(b, -1, -2)) @ a;a * (b @ row(a))[..., None]
    written(a, 0, b[-1]);written(a, (..., slice(1, None)), b[..., :-1]);written(a, picks[:1], b[0])
    written(a, (..., 0), 0.5);shifted(a, b);xp.added_at(a, picks, b);updated(a, b)
"""
STEPS = [it.strip() for line in STEPS.strip().splitlines() for it in line.split(";")]
SHAPES = (3, 4), (4, 4), (2, 3, 5), (5, 33), (2, 2), (128, 32)


def _written(x, key, value):
    x = x * 1
    x[key] = value
    return x


def _shifted(a, b):
    """Each write changes what an earlier op read."""
    x = a * 1
    for _ in range(2):
        x[1:] = _kept(x[:-1]) * b[1:] + x[1:]
    return x


def _updated(a, b):
    x = a * 1
    x[..., ::2] += b[..., ::2]
    x -= b * b
    return x


def _kept(x):
    """torch refuses to go back through a value that has since been written."""
    return x.clone() if isinstance(x, torch.Tensor) else x


def _added_at(x, picks, values):
    x = x * 1
    np.add.at(x, picks, values)
    return x


def _like_ours(function, **fixed):
    return lambda x, axis=None, keepdims=False: function(
        x, axis, keepdim=keepdims, **fixed
    )


OURS = types.SimpleNamespace(**vars(lf), swapaxes=np.swapaxes, added_at=_added_at)
THEIRS = types.SimpleNamespace(
    **vars(torch)
    | {it: getattr(functional, it) for it in ("silu", "gelu")}
    | {
        "stop_gradient": torch.detach,
        "max": _like_ours(torch.amax),
        "min": _like_ours(torch.amin),
        "prod": _like_ours(torch.prod),
        "var": _like_ours(torch.var, correction=0),
        "std": _like_ours(torch.std, correction=0),
        "cummax": lambda x, axis: torch.cummax(x, axis).values,
        "sort": lambda x, axis: torch.sort(x, axis).values,
        "rms_norm": lambda x, g: functional.rms_norm(x, g.shape, g, 1e-5),
        "layernorm": lambda x, g, b: functional.layer_norm(x, g.shape, g, b),
        "cross_entropy": lambda x, labels: functional.cross_entropy(
            x.flatten(0, -2), labels.flatten(), reduction="none"
        ).reshape(labels.shape),
        "added_at": lambda x, picks, values: x.index_add(0, picks, values),
    }
)


class Case:
    def __init__(self, seed):
        draw, rng = random.Random(seed), np.random.default_rng(seed)
        self.shape = shape = draw.choice(SHAPES)
        self.steps = [
            (
                draw.choice(STEPS),
                draw.randrange(len(shape)),
                at + 2,
                draw.randrange(at + 3),
            )
            for at in range(draw.randint(1, 6))
        ]
        self.inputs = [
            rng.normal(size=shape),
            rng.normal(size=shape[::-1]).T,
            rng.normal(size=shape[-1:]),
        ]
        draw.shuffle(self.inputs)
        self.constants = {
            "picks": rng.integers(0, shape[0], shape[0]),
            "columns": rng.integers(0, shape[-1], shape[-1]),
            "labels": rng.integers(0, shape[-1], shape[:-1]),
            "ramp": rng.normal(size=shape),  # it breaks ties
            "weights": rng.normal(size=shape),
        }

    def loss(self, xp, constants, *inputs):
        values = [xp.broadcast_to(each, self.shape) for each in inputs]
        scope = {"written": _written, "shifted": _shifted, "updated": _updated}
        scope |= {"xp": xp, "row": lambda x: x[(0,) * (x.ndim - 1)], **constants}
        for text, axis, a, b in self.steps:
            value = eval(text, scope | {"a": values[a], "b": values[b], "axis": axis})
            values.append(xp.broadcast_to(value, self.shape))
        return xp.sum(values[-1] * constants["weights"] + xp.sin(values[-2]))

    def in_torch(self, loss, order):
        constants = {name: torch.tensor(it) for name, it in self.constants.items()}
        inputs = [torch.from_numpy(each).requires_grad_() for each in self.inputs]
        value = loss(constants, *inputs)
        for _ in range(order):
            value = value + 0 * sum(each.sum() for each in inputs) ** 3
            grads = torch.autograd.grad(value, inputs, create_graph=True)
            value = sum((each * each).sum() for each in grads)
        return [each.detach().numpy() for each in grads]

    def with_grad(self, way, order, device):
        def loss(constants, *inputs):
            return self.loss(OURS, constants, *inputs)

        def with_a_look(constants, *inputs):
            value = loss(constants, *inputs)
            return value if value < np.inf else 0.0

        def pulled(constants, *inputs):
            return lf.vjp(lambda *it: loss(constants, *it), *inputs)[1](1.0)

        first = {"branching": lf.grad(with_a_look, (1, 2, 3)), "vjp": pulled}
        function = gradient = first.get(way) or lf.grad(loss, (1, 2, 3))
        if order == 2:
            function = lf.grad(
                lambda *it: sum((g * g).sum() for g in gradient(*it)), (1, 2, 3)
            )
        constants = {
            name: lf.asarray(it, device=device) for name, it in self.constants.items()
        }
        inputs = [lf.asarray(each, device=device) for each in self.inputs]
        function = lf.fuse(function) if way == "fused" else function
        return [each.numpy() for each in function(constants, *inputs)]


WAYS = "eager", "fused", "branching", "vjp", "autograd"


def in_torch(case, order):
    """Its inputs are halved while their last places decide the answer, as in sin(1e13)."""

    def gradients(inputs):
        case.inputs = inputs
        return case.in_torch(lambda *it: case.loss(THEIRS, *it), order)

    inputs = case.inputs
    for _ in range(20):
        moved = gradients([each * (1 + 2.0**-50) for each in inputs])
        found = gradients(inputs)
        scale = max(1, *(np.abs(each).max() for each in found))
        drift = max(np.abs(a - b).max() for a, b in zip(found, moved, strict=True))
        if drift <= 1e-10 * scale:
            break
        inputs = [each / 2 for each in inputs]
    return found, scale


def check_graph(seed, device="cpu"):
    case, way, order = Case(seed), WAYS[seed % len(WAYS)], 1 + (seed % 4 == 3)
    expected, scale = in_torch(case, order)
    try:
        if way == "autograd":
            got = case.in_torch(lf.fuse(lambda *it: case.loss(OURS, *it)), order)
        else:
            got = case.with_grad(way, order, device)
        for ours, theirs in zip(got, expected, strict=True):
            np.testing.assert_allclose(ours, theirs, 0, 1e-9 * scale, strict=True)
    except Exception as error:
        error.add_note(f"seed {seed}, {way}, order {order}, {case.shape}: {case.steps}")
        raise


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    failures = 0
    for seed in range(first, first + count):
        try:
            check_graph(seed)
        except Exception as error:
            failures += 1
            print(
                *error.__notes__,
                " ".join(repr(error).split())[:300],
                sep="\n  ",
                flush=True,
            )
    print(f"{count} graphs, {failures} differ")
    sys.exit(bool(failures))
