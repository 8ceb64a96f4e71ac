"""Generate text with a Llama model. Each step of decoding is one fused function.

    python examples/llama.py --model FILE.gguf --prompt "What is a compiler?"

Needs the `examples` extra. --model may also be a folder of safetensors, or a Hugging Face
name. By default it downloads HuggingFaceTB/SmolLM2-135M-Instruct (270 MB).
"""

import argparse
import copy
import math
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from llama_settings import c_description, read_settings

import lanefuse as lf
from lanefuse import Tensor

# Attention reads the cache in whole pages, so that short contexts need no kernels of their own.
# A size that no head has keeps the first plan from counting on two axes being equal.
PAGE = 48
# A prompt goes in so many tokens at a time, which then share each read of the weights.
# A short one goes in singly, which is over before a batch's kernels could be made ready.
BATCH, SHORT_PROMPT = 512, 64

Weights = dict[str, Tensor]


class Llama:
    """One sequence, with its keys and values so far."""

    def __init__(self, weights: Weights, metadata: dict[str, Any], room: int) -> None:
        self._weights, self._metadata, self.length = weights, metadata, 0
        settings = self._settings = read_settings(weights, metadata)
        self._layers = _by_layer(weights, settings.layers)
        shared, size = settings.kv_heads, settings.head_size
        self._queries = shared, settings.heads // shared, size

        table = weights["token_embd.weight"]
        rates = (
            settings.rope_base ** -(np.arange(0, size, 2) / size) / settings.rope_factor
        )
        self._rates = lf.asarray(rates, lf.float32, table.device)

        dtype = lf.float32 if table.dtype is lf.float32 else lf.float16
        room += -room % PAGE
        self.cache: list[Sequence[Tensor]] = [
            (
                lf.zeros((shared, room, size), dtype, table.device),
                lf.zeros((shared, size, room), dtype, table.device),
            )
            for _ in range(settings.layers)
        ]
        self.step = lf.fuse(self._step, dynamic=True)

    def logits(self, tokens: Sequence[int]) -> Tensor:
        """Appends the tokens, and scores each one that might follow."""
        most = BATCH if len(tokens) > SHORT_PROMPT else 1
        count = math.ceil(len(tokens) / most)
        for batch in np.array_split(np.asarray(tokens, np.int32), count):
            given = lf.asarray(batch, device=self._rates.device)
            scores = self.step(given, self.length)
            self.length += len(batch)
        return scores

    def generate(self, prompt: Sequence[int], count: int) -> Iterator[int]:
        """Greedily."""
        tokens = prompt
        for _ in range(count):
            tokens = [int(self.logits(tokens).numpy().argmax())]
            yield tokens[0]

    def export(self, folder: str) -> None:
        """For C, as `llama_step`. See llama_c."""

        def llama_step(
            weights: Weights,
            cache: list[Sequence[Tensor]],
            token: Tensor,
            position: int,
        ) -> Tensor:
            """Appends a token to the cache, and scores each one that might follow."""
            model = copy.copy(self)
            model._weights, model._layers = weights, _by_layer(weights, len(cache))
            model.cache = cache
            return model._step(token, position)

        token = lf.zeros(1, lf.int32, self._rates.device)
        lf.fuse(llama_step).export(folder, self._weights, self.cache, token, 0)
        description = c_description(self._weights, self._metadata)
        Path(folder, "llama_model.h").write_text(description)

    def _step(self, tokens: Tensor, start: int) -> Tensor:
        table = self._weights["token_embd.weight"]
        x = lf.cast(lf.take(table, tokens, axis=0), lf.float32)
        positions = lf.arange(tokens.shape[0], dtype=lf.int32, device=x.device) + start
        angles = positions[:, None, None] * self._rates
        if "rope_freqs.weight" in self._weights:
            angles = angles / self._weights["rope_freqs.weight"]
        cos, sin, end = lf.cos(angles), lf.sin(angles), start + tokens.shape[0]
        mask = None
        if tokens.shape[0] == 1:
            seen = lf.arange(end + -end % PAGE, dtype=lf.int32, device=x.device)
            mask = lf.where(seen <= positions, 0.0, -lf.inf)

        for weights, (keys, values) in zip(self._layers, self.cache, strict=True):
            x = self._layer(weights, x, keys, values, start, cos, sin, mask)
        head = "output" if "output.weight" in self._weights else "token_embd"
        x = self._norm(self._weights, x[-1], "output_norm")
        return _products(self._weights, x, head)[0]

    # Fused, so that it is traced once for all the layers.
    @lf.fuse
    def _layer(
        self,
        weights: Weights,
        x: Tensor,
        keys: Tensor,
        values: Tensor,
        start: int,
        cos: Tensor,
        sin: Tensor,
        mask: Tensor | None,
    ) -> Tensor:
        tokens, scale = x.shape[0], self._settings.attention_scale
        normed = self._norm(weights, x, "attn_norm")
        q, k, v = _products(weights, normed, "attn_q", "attn_k", "attn_v")
        heads, span = (tokens, -1, keys.shape[-1]), slice(start, start + tokens)
        keys[:, span] = _rotated(k.reshape(heads), cos, sin).transpose(1, 0, 2)
        values[..., span] = v.reshape(heads).transpose(1, 2, 0)
        q = _rotated(q.reshape(heads), cos, sin)
        if mask is None:
            past = keys[:, : span.stop], values[..., : span.stop].mT
            mixed = lf.attention(q.swapaxes(0, 1), *past, causal=True, scale=scale)
            mixed = mixed.swapaxes(0, 1)
        else:
            # Several heads of queries share each head of keys and values.
            q, seen = q.reshape(self._queries), mask.shape[0]
            scores = lf.matvec(keys[:, None, :seen], q) * scale
            mixed = lf.matvec(values[:, None, :, :seen], lf.softmax(scores + mask))
        x = x + _products(weights, mixed.reshape(tokens, -1), "attn_output")[0]

        normed = self._norm(weights, x, "ffn_norm")
        gate, up = _products(weights, normed, "ffn_gate", "ffn_up")
        return x + _products(weights, lf.silu(gate) * up, "ffn_down")[0]

    def _norm(self, weights: Weights, x: Tensor, name: str) -> Tensor:
        return lf.rms_norm(x, weights[f"{name}.weight"], self._settings.eps)


def _by_layer(weights: Weights, count: int) -> list[Weights]:
    """Each layer's weights, by their names within it."""
    layers: list[Weights] = [{} for _ in range(count)]
    for name, weight in weights.items():
        if name.startswith("blk."):
            _, number, rest = name.split(".", 2)
            layers[int(number)][rest] = weight
    return layers


def _products(weights: Weights, x: Tensor, *names: str) -> list[Tensor]:
    """For weights in blocks, x is quantised too, so that the products are of integers."""
    matrices = [weights[f"{name}.weight"] for name in names]
    if all(matrix.dtype.kind == "block" for matrix in matrices):
        x = lf.quantize(x, lf.q8_0)
    is_batch = x.ndim > 1 and x.shape[0] > 1
    products = [lf.linear(x, w) if is_batch else lf.matvec(w, x) for w in matrices]
    biases = (weights.get(f"{name}.bias") for name in names)
    return [
        y if bias is None else y + bias
        for y, bias in zip(products, biases, strict=True)
    ]


def _rotated(x: Tensor, cos: Tensor, sin: Tensor) -> Tensor:
    """Adjacent pairs turn. They come out as halves, which no dot product can tell."""
    a, b = x[..., 0::2], x[..., 1::2]
    return lf.concat([a * cos - b * sin, b * cos + a * sin], axis=-1)


def main() -> None:
    from llama_files import MODEL, open_model

    parser = argparse.ArgumentParser(description="Generate text with a Llama model.")
    parser.add_argument(
        "--model", default=MODEL, help="a GGUF file, a folder or a Hugging Face name"
    )
    parser.add_argument("--prompt", default="What is a compiler?")
    parser.add_argument("--tokens", type=int, default=32, help="the most to generate")
    parser.add_argument(
        "--ids",
        action="store_true",
        help="print token ids: the prompt's, then the answer's",
    )
    parser.add_argument(
        "--export",
        metavar="FOLDER",
        help="only export the step, with room for --tokens",
    )
    options = parser.parse_args()

    try:
        weights, metadata, vocabulary = open_model(options.model)
        prompt = vocabulary.chat(options.prompt)
    except (OSError, ValueError) as error:
        parser.error(str(error))
    if options.export:
        return Llama(weights, metadata, options.tokens).export(options.export)
    room = metadata["llama.context_length"] - len(prompt)
    if not prompt or not 1 <= options.tokens <= room:
        parser.error(
            f"from 1 to {room} tokens can follow this prompt"
            if prompt
            else "the prompt is empty"
        )

    model = Llama(weights, metadata, len(prompt) + options.tokens)
    if options.ids:
        print(*prompt)
        return print(*model.generate(prompt, options.tokens))
    times = []

    def answer() -> Iterator[int]:
        for token in model.generate(prompt, options.tokens):
            times.append(time.perf_counter())
            if token in vocabulary.endings:
                return
            yield token

    for text in vocabulary.text(answer()):
        print(text, end="", flush=True)
    print()
    if times[1:]:
        print(
            f"{(len(times) - 1) / (times[-1] - times[0]):.1f} tokens a second",
            file=sys.stderr,
        )
    return None


if __name__ == "__main__":
    main()
