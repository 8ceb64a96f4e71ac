"""examples/llama.py on a tiny quantised model, against the same model in NumPy."""

import importlib
from pathlib import Path

import numpy as np
import pytest

import lanefuse as lf

WIDTH, HEADS, SHARED, SIZE = 64, 4, 2, 16
METADATA = {
    "llama.block_count": 2,
    "llama.attention.head_count": HEADS,
    "llama.attention.head_count_kv": SHARED,
    "llama.attention.layer_norm_rms_epsilon": 1e-5,
}
LAYER = {
    "attn_q": (WIDTH, WIDTH, "q8_0"),
    "attn_k": (SHARED * SIZE, WIDTH, "q8_0"),
    "attn_v": (SHARED * SIZE, WIDTH, "q8_0"),
    "attn_output": (WIDTH, WIDTH, "q5_0"),
    "ffn_gate": (96, WIDTH, "q4_0"),
    "ffn_up": (96, WIDTH, "q4_0"),
    "ffn_down": (WIDTH, 96, "q4_1"),
}


@pytest.fixture
def llama(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "examples")
    return importlib.import_module("llama")


@pytest.fixture
def weights(device, random):
    layers = [f"blk.{number}." for number in range(2)]
    matrices = {layer + name: LAYER[name] for layer in layers for name in LAYER}
    found = {}
    for name, (*shape, kind) in (
        matrices | {"token_embd": (50, WIDTH, "q8_0")}
    ).items():
        floats = random.standard_normal(shape, np.float32) / shape[1] ** 0.5
        found[name] = lf.quantize(lf.asarray(floats, device="cpu"), kind).to(device)
    norms = (layer + it for layer in layers for it in ("attn_norm", "ffn_norm"))
    for name in *norms, "output_norm":
        found[name] = lf.asarray(np.float32(random.uniform(0.5, 1.5, WIDTH)))
    return {f"{name}.weight": each for name, each in found.items()}


def in_numpy(weights, tokens):
    """The logits after each token."""
    w = {it[:-7]: lf.cast(weights[it].to("cpu"), "float64").numpy() for it in weights}
    angles = np.outer(range(len(tokens)), 1e4 ** -(np.arange(0, SIZE, 2) / SIZE))

    def norm(x, name):
        return x / np.sqrt((x * x).mean(-1, keepdims=True) + 1e-5) * w[name]

    def heads(x, name, turns=1):
        y = (x @ w[name].T).reshape(len(x), -1, SIZE)
        y = (y.view(complex) * np.exp(1j * turns * angles[:, None])).view(float)
        return y.repeat(HEADS // y.shape[1], 1).swapaxes(0, 1)

    x = w["token_embd"][tokens]
    for layer in "blk.0.", "blk.1.":
        h = norm(x, layer + "attn_norm")
        q, k, v = (heads(h, f"{layer}attn_{it}", it != "v") for it in "qkv")
        shares = np.tril(np.exp(q @ k.mT / SIZE**0.5))
        mixed = shares / shares.sum(-1, keepdims=True) @ v
        x = x + np.hstack(mixed) @ w[layer + "attn_output"].T
        h = norm(x, layer + "ffn_norm")
        gate, up = h @ w[layer + "ffn_gate"].T, h @ w[layer + "ffn_up"].T
        x = x + gate / (1 + np.exp(-gate)) * up @ w[layer + "ffn_down"].T
    return norm(x, "output_norm") @ w["token_embd"].T


def error_of(logits, expected):
    return np.linalg.norm(logits.numpy() - expected) / np.linalg.norm(expected)


def test_each_step_gives_the_logits_of_numpy(llama, weights):
    model, tokens = llama.Llama(weights, METADATA, 8), [3, 49, 0, 17]
    for token, expected in zip(tokens, in_numpy(weights, tokens), strict=True):
        # Each of nine vectors in turn loses about 0.5% to q8_0.
        assert error_of(model.logits([token]), expected) < 0.04
    assert "external" not in model.step.explain(lf.zeros(1, "int32"), 4)


def test_a_long_prompt_goes_in_batches_and_the_context_grows_untraced(
    llama, weights, device, random, monkeypatch
):
    if device != "cpu":
        pytest.skip("an emulator would take minutes")
    tokens = random.integers(0, 50, 400)
    weights = {name: lf.cast(each, "float32") for name, each in weights.items()}
    expected = in_numpy(weights, tokens)

    traces, step = [], llama.Llama._step
    monkeypatch.setattr(llama.Llama, "_step", lambda *it: traces.append(1) or step(*it))
    monkeypatch.setattr(llama, "BATCH", 100)
    model = llama.Llama(weights, METADATA, 400)
    assert error_of(model.logits(tokens[:260]), expected[259]) < 1e-4
    for at in range(260, 400):
        assert error_of(model.logits([tokens[at]]), expected[at]) < 1e-4
    assert len(traces) == 2


def test_a_quantised_batch_gives_what_single_steps_do(llama, weights, device, random):
    if device != "cpu":
        pytest.skip("an emulator would take minutes")
    tokens = random.integers(0, 50, 70)
    batched, singly = (llama.Llama(weights, METADATA, 70) for _ in range(2))
    assert error_of(batched.logits(tokens), in_numpy(weights, tokens)[-1]) < 0.04
    for token in tokens:
        singly.logits([token])
    # Their sums differ in order, so now and then a value rounds to the next code of q8_0.
    ours, theirs = (model.cache[1][0].numpy()[:, :70] for model in (batched, singly))
    assert (ours == theirs).all(axis=(0, 2)).mean() > 0.5
