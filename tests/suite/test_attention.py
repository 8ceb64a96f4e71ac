"""Reductions inside reductions: their values and gradients, their memory, and what masks skip."""

import itertools

import llm_ops
import numpy as np
import product_ops
import pytest

import lanefuse as lf
from lanefuse.runtime.backends.devices import dialect_for

from ..support.beside_torch import assert_as_torch, largest_buffer, with_gradients
from ..support.oracle import assert_same_bits
from ..support.rigs import require_module
from ..support.running import each_thread_count, every_way, put
from ..support.sources import plan_of


def normal(random, *shape):
    return random.standard_normal(shape, np.float32)


def heads(random, queries=37, keys=41, batch=(2,), size=9, width=7):
    shapes = (queries, size), (keys, size), (keys, width)
    return [normal(random, *batch, *shape) for shape in shapes]


def attended(q, k, v, change=lambda score, distance: score):
    """Causal attention in torch. `change` is given the scores, and each key's distance from its query."""
    torch = require_module("torch")
    distance = torch.arange(q.shape[-2])[:, None] - torch.arange(k.shape[-2])
    score = change(q @ k.mT * q.shape[-1] ** -0.5, distance)
    return score.masked_fill(distance < 0, -np.inf).softmax(-1) @ v


@pytest.mark.parametrize(
    "kind", ["plain", "causal", "bool", "float", "grouped", "padding"]
)
def test_attention_is_torchs(device, kind, random):
    torch = require_module("torch")
    q, k, v = heads(random, 35, 140, (2, 2))
    masks = {
        "bool": [random.random((2, 1, 35, 140)) < np.linspace(0, 1, 35)[:, None]],
        "float": [normal(random, 35, 140)],
        "padding": [np.arange(140) < np.reshape([9, 133], (2, 1, 1, 1))],
    }.get(kind, [])
    q = normal(random, 2, 6, 35, 9) if kind == "grouped" else q
    is_causal = kind in ("causal", "grouped")

    def theirs(q, k, v, mask=None):
        mask = torch.ones(35, 140, dtype=bool).tril(105) if is_causal else mask
        attend = torch.nn.functional.scaled_dot_product_attention
        return attend(q, k, v, mask, enable_gqa=True)

    assert_as_torch(
        lambda *x: lf.attention(*x, causal=is_causal), theirs, [q, k, v, *masks], random
    )


@pytest.mark.parametrize(
    "sizes",
    [
        (1, 1, 1, 1),
        (70, 600, 300, 100),
        (300, 3, 5, 2),
        (3, 0, 4, 5),
        (0, 9, 4, 5),
        (5, 9, 0, 3),
    ],
    ids=str,
)
def test_sizes_beside_the_edges_of_chunks(sizes, random):
    torch = require_module("torch")
    queries, keys, size, width = sizes

    def theirs(q, k, v):
        return torch.softmax(q @ k.mT * 0.1, -1) @ v

    arrays = heads(random, queries, keys, (), size, width)
    assert_as_torch(lambda *x: lf.attention(*x, scale=0.1), theirs, arrays, random)


def with_sink(q, k, v, sink):
    torch = require_module("torch")
    is_seen = torch.ones(q.shape[-2], k.shape[-2], dtype=bool).tril()
    score = (q @ k.mT * q.shape[-1] ** -0.5).masked_fill(~is_seen, -np.inf)
    both = torch.cat([score, sink[:, None, None].expand(*score.shape[:-1], 1)], -1)
    return both.softmax(-1)[..., :-1] @ v


VARIANTS = {
    "a soft cap": (
        lambda *x: llm_ops.capped_attention(*x, 2),
        lambda *x: attended(*x, lambda score, _: 2 * (score / 2).tanh()),
    ),
    "a window": (
        lambda *x: llm_ops.window_attention(*x, 11),
        lambda *x: attended(
            *x, lambda score, far: score.masked_fill(far >= 11, -np.inf)
        ),
    ),
    "slopes": (
        llm_ops.alibi_attention,
        lambda *x: attended(
            *x[:3], lambda score, far: score - x[3][:, None, None] * far
        ),
    ),
    "sinks": (llm_ops.sink_attention, with_sink),
}


def arguments_of(name, random, length):
    further = [random.random(2, np.float32) / 4] * (name in ("slopes", "sinks"))
    return heads(random, length, length) + further


@pytest.mark.parametrize("name", VARIANTS)
def test_a_users_attention_is_torchs(device, name, random):
    assert_as_torch(*VARIANTS[name], arguments_of(name, random, 130), random)


def test_attention_over_pages(device, random):
    def theirs(q, keys, values, pages, length):
        torch = require_module("torch")
        k, v = (x[pages].flatten(1, 2) for x in (keys, values))
        is_seen = torch.arange(k.shape[1]) < length[:, None, None]
        return torch.nn.functional.scaled_dot_product_attention(q, k, v, is_seen)

    pages = random.permutation(12)[:10].reshape(2, 5)
    arrays = normal(random, 2, 6, 9), normal(random, 12, 8, 9), normal(random, 12, 8, 5)
    assert_as_torch(
        llm_ops.paged_attention, theirs, [*arrays, pages, np.int64([37, 3])], random
    )


def test_a_mixture_of_experts(device, random):
    arrays = normal(random, 11, 40), normal(random, 3, 7, 40), random.integers(0, 3, 11)
    assert_as_torch(
        llm_ops.expert_linear,
        lambda x, w, at: (w[at] @ x[..., None])[..., 0],
        arrays,
        random,
    )
    assert largest_buffer(llm_ops.expert_linear, *arrays) < 11 * 7 * 40


def test_linear_cross_entropy_is_torchs(device, random):
    def theirs(x, w, label):
        loss = require_module("torch").nn.functional.cross_entropy
        return loss((x @ w.T).mT, label, reduction="none")

    label = random.integers(0, 300, (2, 19))
    label[0, 3] = -100
    arrays = normal(random, 2, 19, 12), normal(random, 300, 12), label
    assert_as_torch(lf.linear_cross_entropy, theirs, arrays, random)
    losses = lf.linear_cross_entropy(
        put(arrays[0][0, :3]), put(arrays[1]), put(np.int64([-1, 300, 2]))
    )
    assert np.isnan(losses.numpy()).tolist() == [True, True, False]


@pytest.mark.parametrize("name", [*VARIANTS, "attention", "cross entropy", "Gaussians"])
def test_no_scores_are_in_memory_either_way(device, name):
    if lf.int64 not in dialect_for(device).dtypes and name != "Gaussians":
        pytest.skip("positions are int64, which this device leaves to the host")
    length, empty = 192, lambda *shape: lf.empty(shape)
    function, *shapes = {
        "attention": (lambda *x: lf.attention(*x, causal=True), *[(2, length, 8)] * 3),
        "cross entropy": (
            lambda x, w: lf.linear_cross_entropy(x, w, lf.arange(length)),
            (2, length, 8),
            (length, 8),
        ),
        "Gaussians": (product_ops.kernel_sum, (2, length, 8), (length, 8), (length,)),
    }.get(name) or (
        VARIANTS[name][0],
        *[(2, length, 8)] * 3,
        *[(2,)] * (name in ("slopes", "sinks")),
    )
    given = [*itertools.starmap(empty, shapes)]
    seed = lf.empty(plan_of(lf.fuse(function), *given).steps[-1].group.domain)
    assert largest_buffer(function, *given) < length**2
    assert largest_buffer(with_gradients(function), [seed], *given) < length**2


def test_autograd_saves_no_scores():
    torch = require_module("torch")
    q, k, v = torch.randn(3, 2, 200, 8, requires_grad=True)
    sizes = []
    with torch.autograd.graph.saved_tensors_hooks(
        lambda x: sizes.append(x.numel()) or x, lambda x: x
    ):
        made = lf.attention(q, k, v, causal=True)
    expected = torch.nn.functional.scaled_dot_product_attention(q, k, v, is_causal=True)
    torch.testing.assert_close(
        *(torch.autograd.grad(x.square().sum(), (q, k, v)) for x in (made, expected))
    )
    assert 0 < max(sizes) <= 3 * q.numel()


@pytest.mark.parametrize("name", ["attention", "a soft cap", "a window"])
def test_a_mask_skips_terms_both_ways(name):
    function = (
        VARIANTS[name][0]
        if name in VARIANTS
        else lambda *x: lf.attention(*x, causal=True)
    )
    x = lf.empty((2, 300, 16))
    steps = plan_of(lf.fuse(with_gradients(function)), [x], x, x, x).steps
    nests = [step.work.kernel.nest for step in steps if step.work.kernel.nest]
    assert len(nests) == 4 and all(nest.span and nest.inner_axes for nest in nests)


@pytest.mark.parametrize("bad", [np.nan, np.inf])
@pytest.mark.parametrize("kind", ["bool", "float", "causal", "a soft cap"])
def test_nothing_at_a_masked_key_changes_anything(device, kind, bad, random):
    q, k, v = heads(random, 20, 40)
    is_seen = np.arange(40) % 3 > 0 if kind in ("bool", "float") else np.arange(40) < 20

    def function(q, k, v):
        if kind == "causal":
            return lf.attention(lf.concat([q, q], 1), k, v, causal=True)[:, :20]
        if kind == "a soft cap":
            return llm_ops.capped_attention(q, k, v)
        return lf.attention(q, k, v, mask)

    mask = put(
        is_seen if kind == "bool" else np.where(is_seen, 0, -np.inf).astype(np.float32)
    )
    both, seed = lf.fuse(with_gradients(function)), put(normal(random, 2, 20, 7))
    expected = both([seed], *map(put, (q, k, v)))
    k[:, ~is_seen] = v[:, ~is_seen] = bad
    count = 1 if kind == "causal" else 4  # whose later queries do see those keys
    for found, wanted in [
        *zip(both([seed], *map(put, (q, k, v))), expected, strict=True)
    ][:count]:
        np.testing.assert_array_equal(found.numpy(), wanted.numpy())


def test_a_query_that_sees_no_key_gives_zeros(device, random):
    q, k, v = heads(random, 9, 4)
    made = every_way(lambda *x: lf.attention(*x, causal=True), q, k, v)
    assert not made[:, :5].any() and made[:, 5:].all()


@pytest.mark.parametrize("keys", [2048, 2500])
def test_one_query_shares_a_long_cache_among_threads(keys, random):
    q, k, v = heads(random, 300, keys, (1,), 16, 16)
    expected = lf.attention(q, k, v)
    for _ in each_thread_count():
        assert_same_bits(lf.attention(q[:, :1], k, v), expected[:, :1])
        assert_same_bits(lf.attention(q[:, :20], k, v), expected[:, :20])
    steps = plan_of(lf.fuse(lf.attention), q[:, :1], k, v).steps
    assert any(
        step.work.rows == keys // 256 and step.work.kernel.nest for step in steps
    )


@pytest.mark.parametrize("order", ["C", "F"])
def test_one_query_has_its_rows_bits_at_any_width(order, random):
    for keys, width in (300, 64), (300, 203), (2100, 128):
        q, k, v = heads(random, 20, keys, (), 16, width)
        mask = random.random(keys) < 0.8
        v = np.where(mask[:, None], v, np.nan).copy(order)
        expected = lf.attention(q, k, v, mask)
        assert np.isfinite(expected).all()
        assert_same_bits(lf.attention(q[:1], k, v, mask), expected[:1])


def test_dynamic_sizes(random):
    traces = []

    @lf.fuse(dynamic=True)
    def layer(q, k, v):
        traces.append(0)
        return lf.attention(q, k, v, causal=True)

    for queries, keys in (20, 30), (70, 300), (9, 2600), (300, 11), (40, 4096):
        arrays = heads(random, queries, keys)
        assert_same_bits(layer(*arrays), lf.attention(*arrays, causal=True))
    assert len(traces) == 1


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
def test_narrow_floats_are_widened_and_rounded_once(device, dtype, random):
    narrow = [put(x).astype(dtype) for x in heads(random)]
    wide = lf.attention(*(x.astype(lf.float32) for x in narrow))
    assert_same_bits(lf.attention(*narrow).numpy(), wide.astype(dtype).numpy())


@pytest.mark.thorough
def test_a_second_derivative():
    torch = require_module("torch")
    given = [torch.randn(n, 5, dtype=float, requires_grad=True) for n in (6, 7, 7)]
    assert torch.autograd.gradgradcheck(
        lambda *x: lf.attention(*x, causal=True), given, fast_mode=True
    )


def test_the_numpy_fallback_agrees(without_kernels, random):
    assert_as_torch(*VARIANTS["sinks"], arguments_of("sinks", random, 9), random)


@pytest.mark.parametrize(
    ("shapes", "message"),
    [
        ([(3, 4), (5, 6), (5, 6)], "q and k must have one size"),
        ([(3, 4), (5, 4), (1, 4)], "k and v one length"),
        ([(5, 3, 4), (2, 5, 4), (2, 5, 4)], "2 heads of keys cannot serve 5"),
        ([(1, 4), (5, 4), (5, 4), (3, 5)], "does not fit 1 queries"),
        ([(4,), (5, 4), (5, 4)], "q must be an array of"),
    ],
)
def test_a_bad_call_says_why(shapes, message):
    with pytest.raises(ValueError, match=message):
        lf.attention(*(np.ones(shape, np.float32) for shape in shapes))


@pytest.mark.parametrize("is_causal", [False, True])
@pytest.mark.parametrize("mask", [None, "bool", "float"])
@pytest.mark.parametrize("queries", [5, 140])
@pytest.mark.thorough
def test_torchs_own_attention_is_fused_with_no_scores(queries, mask, is_causal):
    torch = require_module("torch")
    torch.manual_seed(0)
    q, (k, v) = torch.randn(2, 4, queries, 8), torch.randn(2, 2, 2, 140, 8)
    masks = {"bool": torch.rand(queries, 140) > 0.2, "float": torch.randn(queries, 140)}
    leaves = [x.clone().requires_grad_() for x in (q, k, v)]

    def attend(*given):
        return torch.nn.functional.scaled_dot_product_attention(
            *given, masks.get(mask), is_causal=is_causal, enable_gqa=True
        )

    made = [run(*leaves) for run in (attend, lf.fuse(attend))]
    found = ([y, *torch.autograd.grad(y.square().sum(), leaves)] for y in made)
    torch.testing.assert_close(*found)
    assert queries < 9 or "inner contraction" in lf.fuse(attend).explain(q, k, v)


def test_under_jit_and_torch_compile(random):
    def block(q, k, v):
        mixed = llm_ops.window_attention(q * 2, k, v, 9) + lf.attention(q, k, v)
        return llm_ops.gated_linear_attention(q, k, mixed, lf.sigmoid(k)) - 1

    arrays = heads(random, 150, 150)
    assert_same_bits(lf.jit(block)(*arrays), block(*arrays))
    torch = require_module("torch")
    leaves = [torch.tensor(x, requires_grad=True) for x in arrays]
    made = [run(*leaves) for run in (block, torch.compile(block, backend="lanefuse"))]
    found = ([y, *torch.autograd.grad(y.sum(), leaves)] for y in made)
    torch.testing.assert_close(*found)
