"""Real weights: CI downloads them, and elsewhere they are used if they are there."""

import os
from pathlib import Path

import pytest

SMOLLM = "HuggingFaceTB/SmolLM2-135M-Instruct"


def model_folder(name, *others):
    hub = pytest.importorskip("huggingface_hub")
    may_download = bool(os.environ.get("CI"))
    try:
        paths = [
            hub.hf_hub_download(name, file, local_files_only=not may_download)
            for file in ("config.json", "tokenizer.json", "model.safetensors", *others)
        ]
    except OSError:
        if may_download:
            raise
        pytest.skip(f"run its example once, to download {name}")
    return Path(paths[0]).parent
