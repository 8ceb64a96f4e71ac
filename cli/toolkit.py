"""NVIDIA's assembler. Launching does not need it, but checking PTX without a GPU does."""

import functools
import importlib.util
import shutil
from pathlib import Path


@functools.cache
def find_ptxas() -> str | None:
    """The path of ptxas, in NVIDIA's wheel or else in a toolkit."""
    wheels = importlib.util.find_spec("nvidia")
    folders = wheels.submodule_search_locations if wheels else None
    found = [path for root in folders or () for path in Path(root).glob("*/bin/ptxas")]
    return str(found[0]) if found else shutil.which("ptxas")
