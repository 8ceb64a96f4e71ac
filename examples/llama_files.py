"""Opens a Llama model from a GGUF file or from safetensors, in GGUF's names and layout."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from chat_templates import render_chat
from llama_settings import read_settings
from vocabularies import Vocabulary, streamed

import lanefuse as lf

if TYPE_CHECKING:
    from checkpoints import Array, Checkpoint

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"

_DEFAULTS = {
    "attention_bias": False,
    "eos_token_id": 2,
    "hidden_size": 4096,
    "max_position_embeddings": 2048,
    "mlp_bias": False,
    "num_attention_heads": 32,
    "num_hidden_layers": 32,
    "rms_norm_eps": 1e-6,
    "rope_theta": 1e4,
    "tie_word_embeddings": False,
}
_KEYS = {
    "context_length": "max_position_embeddings",
    "embedding_length": "hidden_size",
    "feed_forward_length": "intermediate_size",
    "block_count": "num_hidden_layers",
    "attention.head_count": "num_attention_heads",
    "attention.head_count_kv": "num_key_value_heads",
    "attention.layer_norm_rms_epsilon": "rms_norm_eps",
    "attention.key_length": "head_dim",
    "attention.value_length": "head_dim",
    "attention.sliding_window": "sliding_window",
}
_NAMES = {
    "layers": "blk",
    "embed_tokens": "token_embd",
    "norm": "output_norm",
    "lm_head": "output",
    "input_layernorm": "attn_norm",
    "post_attention_layernorm": "ffn_norm",
    **{f"{part[0]}_proj": f"attn_{part}" for part in ("q", "k", "v", "output")},
    **{f"{part}_proj": f"ffn_{part}" for part in ("gate", "up", "down")},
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
    read_settings(weights, metadata)
    return Model(weights, metadata, Vocabulary(metadata))


def _from_safetensors(name: str) -> Model:
    # Its libraries take memory and time that a GGUF file has no use for.
    from checkpoints import Checkpoint

    checkpoint = Checkpoint(name, "llama", _DEFAULTS)
    checkpoint.require("hidden_act", "silu", "swish")
    config, stored = checkpoint.config, checkpoint.weights
    for key, part in ("attention_bias", "self_attn"), ("mlp_bias", "mlp"):
        for matrix in filter(re.compile(rf".*\.{part}\.\w+\.weight").fullmatch, stored):
            if ((bias := matrix.replace(".weight", ".bias")) in stored) != config[key]:
                verb = "is" if bias in stored else "is no"
                raise ValueError(f"{key} is {config[key]}, but there {verb} {bias}")

    size = (
        config.get("head_dim") or config["hidden_size"] // config["num_attention_heads"]
    )
    metadata, weights = _rope(config, size)
    metadata |= {
        f"llama.{ours}": config[theirs]
        for ours, theirs in _KEYS.items()
        if config.get(theirs) is not None
    }
    for theirs, weight in stored.items():
        if theirs.endswith("rotary_emb.inv_freq"):  # which follows from the config
            continue
        parts = (part for part in theirs.split(".") if part not in ("self_attn", "mlp"))
        # These turn a head's halves, and GGUF its pairs.
        if re.search(r"\b[qk]_proj\.(weight|bias)$", theirs):
            halves = weight.reshape(-1, 2, size // 2, *weight.shape[1:])
            weight = halves.swapaxes(1, 2).reshape(weight.shape)
        weights[".".join(_NAMES.get(part, part) for part in parts)] = weight

    tensors = {name: lf.asarray(weight) for name, weight in weights.items()}
    read_settings(tensors, metadata)
    return Model(tensors, metadata, _Tokenizer(checkpoint))


def _rope(
    config: dict[str, Any], size: int
) -> tuple[dict[str, Any], dict[str, "Array"]]:
    """GGUF's keys and tensors for the rotary embedding of a config by transformers 4 or 5."""
    own = config.get("rope_scaling") or config.get("rope_parameters") or {}
    rope = config | own
    kind = own.get("rope_type", own.get("type", "default"))
    if kind not in ("default", "linear", "llama3"):
        raise ValueError(f"the model's rope_type {kind!r} is not supported")
    if (share := rope.get("partial_rotary_factor")) not in (None, 1):
        raise ValueError(f"the model's partial_rotary_factor {share} is not supported")
    if any(isinstance(value, dict) for value in own.values()):
        raise ValueError("rope_parameters for each type of layer are not supported")

    metadata = {"llama.rope.freq_base": rope["rope_theta"]}
    if kind == "linear":
        metadata["llama.rope.scaling.factor"] = rope["factor"]
    if kind != "llama3":
        return metadata, {}
    # A pair that turned less than `low` times in the first training is slowed by the whole
    # factor, and one that turned more than `high` times is left alone.
    length = (own | config).get(
        "original_max_position_embeddings", config["max_position_embeddings"]
    )
    turns = length / (2 * np.pi * rope["rope_theta"] ** (np.arange(0, size, 2) / size))
    low, high = rope["low_freq_factor"], rope["high_freq_factor"]
    speeds = np.interp(turns, [low, high], [1 / rope["factor"], 1])
    return metadata, {"rope_freqs.weight": (1 / speeds).astype(np.float32)}


class _Tokenizer:
    """Hugging Face's, with as much of Vocabulary as generating takes."""

    def __init__(self, checkpoint: "Checkpoint") -> None:
        self._tokenizer = checkpoint.tokenizer
        generation = checkpoint.config | checkpoint.read_json("generation_config.json")
        self.endings = {*np.ravel(generation["eos_token_id"]).tolist()}

        settings = checkpoint.read_json("tokenizer_config.json")
        if "added_tokens_decoder" not in settings:
            settings |= checkpoint.read_json("special_tokens_map.json")
        self._special = {
            key: token["content"] if isinstance(token, dict) else token
            for key, token in settings.items()
            if key.endswith("_token") and isinstance(token, str | dict)
        }
        path, template = checkpoint.folder / "chat_template.jinja", settings.get(
            "chat_template"
        )
        if path.exists():
            template = path.read_text(encoding="utf-8")
        elif isinstance(template, list):
            named = {entry["name"]: entry["template"] for entry in template}
            if (template := named.get("default")) is None:
                raise ValueError(
                    f"none of the chat templates {[*named]} is the default"
                )
        self._template = template

    def chat(self, prompt: str) -> list[int]:
        """A user's turn, if the model has a template, and else the plain text."""
        if self._template:
            prompt = render_chat(self._template, prompt, self._special)
        encoding = self._tokenizer.encode(prompt, add_special_tokens=not self._template)
        return list(encoding.ids)

    def text(self, tokens: Iterable[int]) -> Iterator[str]:
        return streamed(self._tokenizer, tokens)
