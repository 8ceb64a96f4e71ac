"""The backends, by name. Each is imported on first use."""

import importlib
from typing import TYPE_CHECKING, cast

from .interface import BackendModule, DeviceError, Emitter

if TYPE_CHECKING:
    from .packaging.contract import Packager

# Each family of devices is a module in this package, and has one language.
FAMILIES = {"cpu": "llvm", "cuda": "ptx", "vulkan": "glsl", "metal": "msl"}


def load(family: str) -> BackendModule:
    if family not in FAMILIES:
        known = ", ".join(FAMILIES)
        raise DeviceError(f"there is no device {family!r}; lanefuse has {known}")
    return cast(BackendModule, importlib.import_module(f"{__name__}.{family}"))


def emitter_for(language: str) -> Emitter:
    return load(_family_of(language)).offline_emitter()


def packager_for(backend: str, target: str | None) -> "Packager":
    """Returns a backend's packager, by its language or its family. The target is the CPU's system."""
    family = backend if backend in FAMILIES else _family_of(backend)
    module = importlib.import_module(f"{__name__}.{family}.package")
    return cast("Packager", module.new_packager(target))


def _family_of(language: str) -> str:
    for family, spoken in FAMILIES.items():
        if spoken == language:
            return family
    known = ", ".join(FAMILIES.values())
    raise ValueError(f"there is no backend {language!r}; lanefuse has {known}")
