"""Apple GPUs: MSL, compiled and launched through PyObjC."""

from . import driver
from .backend import MetalBackend
from .emitter import MslEmitter


def device_names() -> list[str]:
    return [driver.Gpu().name]


def open_device(name: str) -> MetalBackend:
    return MetalBackend(driver.Gpu())


def offline_emitter() -> MslEmitter:
    return MslEmitter()
