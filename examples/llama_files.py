"""Opens a Llama model from a GGUF file or from safetensors, in GGUF's names and layout."""

import importlib
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from vocabularies import Vocabulary

import lanefuse as lf

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
CHAT = "<|im_start|>user\n{}<|im_end|>\n<|im_start|>assistant\n"

_KEYS = {
    "context_length": "max_position_embeddings",
    "embedding_length": "hidden_size",
    "feed_forward_length": "intermediate_size",
    "block_count": "num_hidden_layers",
    "attention.head_count": "num_attention_heads",
    "attention.head_count_kv": "num_key_value_heads",
    "attention.layer_norm_rms_epsilon": "rms_norm_eps",
    "rope.freq_base": "rope_theta",
}
_NAMES = {
    "layers": "blk",
    "embed_tokens": "token_embd",
    "norm": "output_norm",
    "lm_head": "output",
    "input_layernorm": "attn_norm",
    "post_attention_layernorm": "ffn_norm",
    **{f"{it[0]}_proj": f"attn_{it}" for it in ("q", "k", "v", "output")},
    **{f"{it}_proj": f"ffn_{it}" for it in ("gate", "up", "down")},
}


class Model(NamedTuple):
    weights: dict[str, lf.Tensor]
    metadata: dict[str, Any]
    vocabulary: "Vocabulary | _Tokenizer"


def open_model(name: str) -> Model:
    is_gguf = Path(name).is_file() or name.lower().endswith(".gguf")
    return _from_gguf(name) if is_gguf else _from_safetensors(name)


def _from_gguf(path: str) -> Model:
    weights, metadata = lf.load_gguf(path)
    if (kind := metadata.get("general.architecture")) != "llama":
        raise ValueError(f"{path} has the architecture {kind!r}, and not 'llama'")
    if (
        metadata.get("llama.expert_count")
        or metadata.get("llama.rope.scaling.type") == "yarn"
    ):
        raise ValueError(
            "mixtures of experts and YaRN's rotary scaling are not supported"
        )
    for part in range(2, metadata.get("split.count", 1) + 1):
        weights |= lf.load_gguf(
            re.sub(r"\d{5}(?=-of-\d{5}\.gguf$)", f"{part:05}", path)
        )[0]
    return Model(weights, metadata, Vocabulary(metadata))


def _from_safetensors(name: str) -> Model:
    # Its libraries take memory and time that a GGUF file has no use for.
    from checkpoints import Checkpoint

    checkpoint = Checkpoint(name, "llama")
    config, weights = checkpoint.config, {}
    if config.get("rope_scaling") or "rope_theta" not in config:
        raise ValueError("only plain rotary embeddings are supported")
    size = (
        config.get("head_dim") or config["hidden_size"] // config["num_attention_heads"]
    )
    for theirs, weight in checkpoint.weights.items():
        parts = (it for it in theirs.split(".") if it not in ("self_attn", "mlp"))
        if re.search(
            r"\b[qk]_proj", theirs
        ):  # these turn a head's halves, and GGUF its pairs
            halves = weight.reshape(-1, 2, size // 2, *weight.shape[1:])
            weight = halves.swapaxes(1, 2).reshape(weight.shape)
        weights[".".join(_NAMES.get(it, it) for it in parts)] = lf.asarray(weight)

    metadata = {f"llama.{ours}": config[theirs] for ours, theirs in _KEYS.items()}
    return Model(
        weights, metadata, _Tokenizer(checkpoint.tokenizer, config["eos_token_id"])
    )


class _Tokenizer:
    """Hugging Face's, with as much of Vocabulary as generating takes."""

    def __init__(self, tokenizer: Any, last: int | list[int]) -> None:
        self._tokenizer, self.endings = tokenizer, (
            {*last} if isinstance(last, list) else {last}
        )

    def chat(self, prompt: str) -> list[int]:
        return list(self._tokenizer.encode(CHAT.format(prompt)).ids)

    def text(self, tokens: Iterable[int]) -> Iterator[str]:
        stream = importlib.import_module("tokenizers.decoders").DecodeStream(
            skip_special_tokens=True
        )
        return (stream.step(self._tokenizer, each) or "" for each in tokens)
