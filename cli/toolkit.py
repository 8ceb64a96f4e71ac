"""NVIDIA's assembler. Launching does not need it, but checking PTX without a GPU does."""

import functools
import importlib.util
import shutil
from pathlib import Path


@functools.cache
def find_ptxas() -> str | None:
    """From NVIDIA's wheel, or else from a toolkit."""
    wheels = importlib.util.find_spec("nvidia")
    folders = wheels.submodule_search_locations if wheels else None
    found = (
        str(path) for each in folders or () for path in Path(each).glob("*/bin/ptxas")
    )
    return next(found, None) or shutil.which("ptxas")
