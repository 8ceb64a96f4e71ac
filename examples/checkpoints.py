"""Loads a model's files, from a folder or by its Hugging Face name."""

import json
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401  (which teaches NumPy the name bfloat16)
import numpy as np
from huggingface_hub import snapshot_download
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import Tokenizer

Array = NDArray[np.float32]

FILES = ["config.json", "model.safetensors", "tokenizer.json"]
OPTIONAL_FILES = [
    "chat_template.jinja",
    "generation_config.json",
    "special_tokens_map.json",
    "tokenizer_config.json",
]
# transformers heeds these in any model's config, and the examples implement none.
_UNSUPPORTED = """
    attention_chunk_size per_layer_config pruned_heads quantization_config
    transformers_weights
"""


class Checkpoint:
    def __init__(self, model: str, model_type: str, defaults: dict[str, Any]) -> None:
        """`defaults` are what transformers takes for the settings that a config leaves out."""
        is_local = Path(model).exists() or model.startswith((".", "/"))
        wanted = FILES + OPTIONAL_FILES
        folder = self.folder = Path(
            model if is_local else snapshot_download(model, allow_patterns=wanted)
        )
        if missing := [name for name in FILES if not (folder / name).exists()]:
            raise FileNotFoundError(f"{folder} has no {', '.join(missing)}")
        self.config = defaults | self.read_json("config.json")
        if self.config.get("model_type") != model_type:
            raise ValueError(f"{model} is not a {model_type} model")
        self.require("is_causal", True)
        for key in _UNSUPPORTED.split():
            self.require(key, None, {})

        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        # A tokenizer is saved with these as they were last used.
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        self.weights: dict[str, Array] = {
            name.removeprefix("transformer.").removeprefix("model."): weight.astype(
                np.float32, copy=False
            )
            for name, weight in load_file(folder / "model.safetensors").items()
        }
        # Like transformers 5, the examples use a stored head even if it is said to be tied.
        if (
            "lm_head.weight" not in self.weights
            and not self.config["tie_word_embeddings"]
        ):
            raise ValueError(
                "tie_word_embeddings is false, but there is no lm_head.weight"
            )

    def read_json(self, name: str) -> dict[str, Any]:
        """An optional file that is not there reads as empty."""
        path = self.folder / name
        return json.loads(path.read_bytes()) if path.exists() else {}

    def require(self, key: str, *supported: object) -> None:
        """Refuses any other value of a setting."""
        if key in self.config and self.config[key] not in supported:
            raise ValueError(f"the model's {key} {self.config[key]!r} is not supported")
