"""Kernel packages: fused functions as libraries that C can call."""

import importlib
from pathlib import Path


def export(*arguments: object) -> list[Path]:
    """Most programs never export, and so never load what does."""
    return [*importlib.import_module(f"{__name__}.packages").export_fused(*arguments)]
