"""Generate text with GPT-2: NumPy for the matrix products, lanefuse for all between.

    python examples/gpt2.py --prompt "The meaning of life is" --check

Needs the `examples` extra. The weights of distilbert/distilgpt2 (350 MB) are downloaded
on first use, unless --model names a folder.
"""

import argparse
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from checkpoints import Array, Checkpoint
from numpy.typing import NDArray

import lanefuse as lf

TOLERANCE = 1e-3
DEFAULTS = {
    "layer_norm_epsilon": 1e-5,
    "n_embd": 768,
    "n_head": 12,
    "n_layer": 12,
    "n_positions": 1024,
    "scale_attn_by_inverse_layer_idx": False,
    "scale_attn_weights": True,
    "tie_word_embeddings": True,
}
# A config may have these other names for its sizes.
SYNONYMS = {
    "n_embd": "hidden_size",
    "n_head": "num_attention_heads",
    "n_layer": "num_hidden_layers",
    "n_positions": "max_position_embeddings",
}


class Between(NamedTuple):
    """Everything that happens between two matrix products."""

    residual_norm: Callable[..., Any]
    add_bias: Callable[..., Any]
    attention_weights: Callable[..., Any]
    activation: Callable[..., Any]


def between(layernorm: Any, softmax: Any, gelu: Any, where: Any) -> Between:
    def residual_norm(
        x: Any, update: Any, bias: Any, gamma: Any, beta: Any, eps: float
    ) -> Any:
        h = x + (update + bias)
        return h, layernorm(h, gamma, beta, eps)

    def attention_weights(scores: Any, query_at: Any, key_at: Any, scale: float) -> Any:
        return softmax(where(key_at <= query_at, scores * scale, -np.inf))

    return Between(
        residual_norm,
        lambda x, bias: x + bias,
        attention_weights,
        lambda x, bias: gelu(x + bias),
    )


def fused(device: str) -> Between:
    def on_device(function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*args: Any) -> Any:
            result = function(
                *(
                    (
                        lf.asarray(arg, device=device)
                        if isinstance(arg, np.ndarray)
                        else arg
                    )
                    for arg in args
                )
            )
            return (
                tuple(map(np.asarray, result))
                if isinstance(result, tuple)
                else result.numpy()
            )

        return function if device == "cpu" else call

    steps = between(lf.layernorm, lf.softmax, lf.gelu, lf.where)
    return Between(*(on_device(lf.fuse(step)) for step in steps))


def plain_numpy() -> Between:
    def layernorm(x: Any, gamma: Any, beta: Any, eps: float) -> Any:
        centered = x - x.mean(-1, keepdims=True)
        return centered / np.sqrt(x.var(-1, keepdims=True) + eps) * gamma + beta

    def softmax(x: Any) -> Any:
        weights = np.exp(x - x.max(-1, keepdims=True))
        return weights / weights.sum(-1, keepdims=True)

    def gelu(x: Any) -> Any:
        return 0.5 * x * (1 + np.tanh((2 / np.pi) ** 0.5 * (x + 0.044715 * x * x * x)))

    return between(layernorm, softmax, gelu, np.where)


def open_model(name: str) -> Checkpoint:
    checkpoint = Checkpoint(name, "gpt2", DEFAULTS)
    config = checkpoint.config
    config |= {key: config[other] for key, other in SYNONYMS.items() if other in config}
    # These all name GELU's approximation by tanh.
    checkpoint.require(
        "activation_function", "gelu_new", "gelu_fast", "gelu_pytorch_tanh"
    )
    checkpoint.require("sliding_window", None)
    return checkpoint


class Decoder:
    """One sequence, with its keys and values so far."""

    def __init__(self, checkpoint: Checkpoint, steps: Between) -> None:
        config = checkpoint.config
        self.weights, self.steps = checkpoint.weights, steps
        self.layers, self.heads, self.eps = (
            config["n_layer"],
            config["n_head"],
            config["layer_norm_epsilon"],
        )
        head_size = config["n_embd"] // self.heads
        scale = head_size**-0.5 if config["scale_attn_weights"] else 1.0
        self.scales = [
            scale / (layer + 1) if config["scale_attn_by_inverse_layer_idx"] else scale
            for layer in range(self.layers)
        ]
        self.cache = np.empty(
            (self.layers, 2, self.heads, config["n_positions"], head_size), np.float32
        )
        self.length = 0

    def logits(self, tokens: list[int]) -> Array:
        """Append the tokens, and give the logits of what follows each."""
        w, steps = self.weights, self.steps
        positions = np.arange(self.length, self.length + len(tokens), dtype=np.int32)
        self.length += len(tokens)
        x, update = w["wte.weight"][tokens], w["wpe.weight"][positions]
        bias = np.zeros_like(x[0])
        for layer in range(self.layers):
            at = f"h.{layer}"
            x, normed = self._norm(f"{at}.ln_1", x, update, bias)
            update = (
                self._attend(layer, normed, positions) @ w[f"{at}.attn.c_proj.weight"]
            )
            x, normed = self._norm(f"{at}.ln_2", x, update, w[f"{at}.attn.c_proj.bias"])
            hidden = steps.activation(
                normed @ w[f"{at}.mlp.c_fc.weight"], w[f"{at}.mlp.c_fc.bias"]
            )
            update, bias = (
                hidden @ w[f"{at}.mlp.c_proj.weight"],
                w[f"{at}.mlp.c_proj.bias"],
            )
        _, normed = self._norm("ln_f", x, update, bias)
        return np.asarray(normed @ w.get("lm_head.weight", w["wte.weight"]).T)

    def _norm(self, name: str, x: Array, update: Array, bias: Array) -> Any:
        gamma, beta = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        return self.steps.residual_norm(x, update, bias, gamma, beta, self.eps)

    def _attend(self, layer: int, x: Array, positions: NDArray[np.int32]) -> Any:
        name = f"h.{layer}.attn.c_attn"
        mixed = self.steps.add_bias(
            x @ self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        )
        projected = mixed.reshape(len(x), 3, self.heads, -1).transpose(1, 2, 0, 3)
        self.cache[layer, :, :, positions[0] : self.length] = projected[1:]
        queries, (keys, values) = projected[0], self.cache[layer, :, :, : self.length]
        weights = self.steps.attention_weights(
            queries @ keys.transpose(0, 2, 1),
            positions[:, None],
            np.arange(self.length, dtype=np.int32),
            self.scales[layer],
        )
        return (weights @ values).transpose(1, 0, 2).reshape(x.shape)


def generate(
    decoder: Decoder, prompt: list[int], count: int
) -> Iterator[tuple[int, Array]]:
    """Greedily: each token, with the logits that it was chosen from."""
    tokens = prompt
    for _ in range(count):
        logits = decoder.logits(tokens)[-1]
        tokens = [int(logits.argmax())]
        yield tokens[0], logits


def main() -> None:
    parser = argparse.ArgumentParser(description="Generate text with GPT-2.")
    parser.add_argument(
        "--model",
        default="distilbert/distilgpt2",
        help="a Hugging Face name, or a folder",
    )
    parser.add_argument("--prompt", default="The best way to learn a language is")
    parser.add_argument("--tokens", type=int, default=32, help="how many to generate")
    parser.add_argument("--device", default="cpu", help="where the fused kernels run")
    parser.add_argument(
        "--check", action="store_true", help="compare the logits with plain NumPy's"
    )
    options = parser.parse_args()

    try:
        lf.sync(options.device)
        checkpoint = open_model(options.model)
    except (OSError, ValueError) as error:
        parser.error(str(error))
    prompt = checkpoint.tokenizer.encode(options.prompt).ids
    room = checkpoint.config["n_positions"] - len(prompt)
    if not prompt or not 1 <= options.tokens <= room:
        parser.error(f"give a prompt, and from 1 to {room} tokens to follow it")

    started = time.perf_counter()
    decoder = Decoder(checkpoint, fused(options.device))
    tokens, logits = zip(*generate(decoder, prompt, options.tokens), strict=True)
    rate = len(tokens) / (time.perf_counter() - started)
    print(checkpoint.tokenizer.decode([*prompt, *tokens]))
    print(
        f"{rate:.1f} tokens a second, {lf.cache_stats().compiles} kernels compiled",
        file=sys.stderr,
    )

    if options.check:
        expected = Decoder(checkpoint, plain_numpy()).logits([*prompt, *tokens[:-1]])
        difference = np.abs(np.array(logits) - expected[len(prompt) - 1 :]).max()
        print(
            f"largest difference from NumPy's logits: {difference:.1e}", file=sys.stderr
        )
        if not difference <= TOLERANCE:
            sys.exit(f"that is over {TOLERANCE}")


if __name__ == "__main__":
    main()
