"""Makes GGUF files of SmolLM2-135M-Instruct, which llama.cpp's own quantiser encodes."""

import ctypes
import importlib
import json
import sys
from pathlib import Path
from typing import Any

import gguf
import huggingface_hub
import numpy as np

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / ".models"


def example(name: str) -> Any:
    if (folder := str(ROOT / "examples")) not in sys.path:
        sys.path.insert(0, folder)
    return importlib.import_module(name)


def model_file(kind: str) -> Path:
    """`kind` is F16, or one of llama.cpp's recipes, such as Q4_K_M."""
    if (path := FOLDER / f"SmolLM2-135M-Instruct-{kind}.gguf").exists():
        return path
    FOLDER.mkdir(exist_ok=True)
    draft = path.with_suffix(".draft")
    if kind == "F16":
        convert(draft)
    else:
        import llama_cpp

        options = llama_cpp.llama_model_quantize_default_params()
        options.ftype = getattr(llama_cpp, f"LLAMA_FTYPE_MOSTLY_{kind}")
        files = bytes(model_file("F16")), bytes(draft)
        if llama_cpp.llama_model_quantize(*files, ctypes.byref(options)):
            sys.exit(f"llama.cpp could not make {path}")
    return draft.replace(path)


def convert(path: Path, kind: str = "F16") -> None:
    """From the safetensors, to float16 or to a block type that the gguf package encodes."""
    files = example("llama_files")
    weights, metadata, _ = files.open_model(files.MODEL)
    tokenizer, settings = (
        json.loads(
            Path(huggingface_hub.hf_hub_download(files.MODEL, name)).read_bytes()
        )
        for name in ("tokenizer.json", "tokenizer_config.json")
    )
    numbers = tokenizer["model"]["vocab"]
    special = {token["id"] for token in tokenizer["added_tokens"] if token["special"]}
    kinds = gguf.TokenType.NORMAL, gguf.TokenType.CONTROL

    writer = gguf.GGUFWriter(path, "llama")
    for key, value in metadata.items():
        is_real = key.endswith(("epsilon", "freq_base"))
        (writer.add_float32 if is_real else writer.add_uint32)(key, value)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(sorted(numbers, key=numbers.get))
    writer.add_token_types([kinds[number in special] for number in range(len(numbers))])
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(numbers[settings["bos_token"]])
    writer.add_eos_token_id(numbers[settings["eos_token"]])
    writer.add_add_bos_token(False)
    writer.add_chat_template(settings["chat_template"])
    for name, weight in weights.items():
        own = gguf.GGMLQuantizationType[kind if weight.ndim > 1 else "F32"]
        writer.add_tensor(
            name, gguf.quantize(weight.numpy().astype(np.float32), own), raw_dtype=own
        )
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
