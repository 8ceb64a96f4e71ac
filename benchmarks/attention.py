"""Times attention, a fused loss and a recurrence, beside torch's and JAX's best ways to write them."""

import importlib
import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from .races import Case, Tables, Timed, main, normal, own

HEADS, SIZE, CAP = 12, 64, 50.0


def _timed(
    engine: str, function: Callable[..., Any], arrays: Sequence[Any], backward: int
) -> Timed:
    """The call, or the gradients of its sum of squares for so many of its first arguments."""
    given = own(engine, *arrays)

    def loss(*arguments: Any) -> Any:
        return (function(*arguments) ** 2).sum()

    if engine.startswith("torch"):
        torch = sys.modules["torch"]
        leaves = [x.requires_grad_() for x in given[:backward]]
        run = loss if backward else function
        run = torch.compile(run) if engine == "torch.compile" else run
        return lambda: (
            torch.autograd.grad(run(*given), leaves) if backward else run(*given)
        )
    library = sys.modules["jax" if engine == "jax.jit" else "lanefuse"]
    run = library.grad(loss, tuple(range(backward))) if backward else function
    if engine == "jax.jit":
        jitted = library.jit(run)
        return lambda: library.block_until_ready(jitted(*given))
    return partial(library.fuse(run), *given)


def attention(
    engine: str, queries: int, keys: int, is_causal: bool, backward: int
) -> Timed:
    function = (
        partial(sys.modules["lanefuse"].attention, causal=is_causal)
        if engine == "lanefuse"
        else partial(
            sys.modules["torch.nn.functional"].scaled_dot_product_attention,
            is_causal=is_causal,
        )
    )
    arrays = normal(1, HEADS, queries, SIZE), *normal(2, 1, HEADS, keys, SIZE)
    return _timed(engine, function, arrays, backward)


def capped(engine: str, length: int) -> Timed:
    arrays = normal(3, 1, HEADS, length, SIZE)
    if engine == "lanefuse":
        return _timed(engine, sys.modules["llm_ops"].capped_attention, arrays, 0)
    flex = importlib.import_module("torch.nn.attention.flex_attention")
    mask = flex.create_block_mask(
        lambda b, h, i, j: j <= i, 1, 1, length, length, "cpu"
    )

    def changed(score: Any, *_: Any) -> Any:
        return CAP * (score / CAP).tanh()

    return _timed(
        engine, lambda q, k, v: flex.flex_attention(q, k, v, changed, mask), arrays, 0
    )


def window(engine: str, length: int, width: int) -> Timed:
    """The second engine stands for lanefuse's causal attention."""
    function = (
        partial(sys.modules["llm_ops"].window_attention, width=width)
        if engine == "lanefuse"
        else partial(sys.modules["lanefuse"].attention, causal=True)
    )
    return _timed(engine, function, normal(3, 1, HEADS, length, SIZE), 0)


def loss(engine: str, tokens: int, size: int, words: int) -> Timed:
    def theirs(x: Any, w: Any, label: Any) -> Any:
        return sys.modules["torch.nn.functional"].cross_entropy(
            x @ w.T, label, reduction="none"
        )

    function = (
        sys.modules["lanefuse"].linear_cross_entropy if engine == "lanefuse" else theirs
    )
    label = np.random.default_rng(0).integers(0, words, tokens)
    return _timed(
        engine,
        function,
        (normal(tokens, size), normal(words, size) / size**0.5, label),
        2,
    )


def scan(engine: str, steps: int, channels: int, size: int, backward: int) -> Timed:
    """Eager torch runs the loop as transformers' Mamba does where it has no kernel.

    torch.compile unrolls a loop, so it is given some steps at a time.
    """

    def some_steps(h: Any, x: Any, delta: Any, a: Any, b: Any, c: Any) -> Any:
        decay = (delta[..., None] * a).exp()
        fed, ys = delta[..., None] * b[:, None] * x[..., None], []
        # Indexing by step, as that code does, would make each step's gradient as large as the whole.
        for own_decay, own_fed, own_c in zip(
            decay.unbind(), fed.unbind(), c.unbind(), strict=True
        ):
            h = own_decay * h + own_fed
            ys.append(h @ own_c if engine == "torch" else (h * own_c).sum(-1))
        return h, sys.modules["torch"].stack(ys)

    def in_torch(x: Any, delta: Any, a: Any, b: Any, c: Any, skip: Any) -> Any:
        torch, h, ys = sys.modules["torch"], 0 * a, []
        run, count = (
            (some_steps, steps)
            if engine == "torch"
            else (torch.compile(some_steps), 16)
        )
        for part in zip(
            *(array.split(count) for array in (x, delta, b, c)), strict=True
        ):
            h, y = run(h, part[0], part[1], a, part[2], part[3])
            ys.append(y)
        return torch.cat(ys) + skip * x

    def in_jax(x: Any, delta: Any, a: Any, b: Any, c: Any, skip: Any) -> Any:
        jax = sys.modules["jax"]

        def step(h: Any, given: Any) -> Any:
            x, delta, b, c = given
            h = jax.numpy.exp(delta[:, None] * a) * h + (delta * x)[:, None] * b
            return h, h @ c

        return jax.lax.scan(jax.checkpoint(step), 0 * a, (x, delta, b, c))[1] + skip * x

    def ours(*given: Any) -> Any:
        return sys.modules["llm_ops"].selective_scan(*given).y

    (x, delta), (b, c) = normal(2, steps, channels), normal(2, steps, size)
    arrays = (
        x,
        np.abs(delta) / 10,
        -np.abs(normal(channels, size)),
        b,
        c,
        normal(channels),
    )
    return _timed(
        engine.removesuffix(".compile"),
        {"lanefuse": ours, "jax.jit": in_jax}.get(engine, in_torch),
        arrays,
        backward,
    )


def _tables() -> Tables:
    plain = [
        Case(
            f"{n:,}{', causal' * is_causal}{', with backward' * bool(backward)}",
            attention,
            (n, n, is_causal, backward),
        )
        for backward in (0, 3)
        for n in (128, 1024)
        for is_causal in (False, True)
    ]
    one = Case("one query, 8,192 keys", attention, (1, 8192, False, 0))
    scans = [
        Case(
            "1,024 steps of 1,536 by 16" + ", with backward" * bool(x),
            scan,
            (1024, 1536, 16, x),
        )
        for x in (0, 6)
    ]
    return {
        "attention": (["torch"], [*plain, one]),
        "capped": (["torch.compile"], [Case("1,024, causal", capped, (1024,))]),
        "window": (["causal"], [Case("256 in 8,192", window, (8192, 256), None)]),
        "loss": (
            ["torch.compile"],
            [Case("2,048 by 50,000, of size 768", loss, (2048, 768, 50_000))],
        ),
        "scan": (["torch", "torch.compile", "jax.jit"], scans),
    }


if __name__ == "__main__":
    main(_tables(), __doc__)
