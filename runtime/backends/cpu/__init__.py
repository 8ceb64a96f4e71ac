"""The CPU: vector LLVM IR, compiled in the process by llvmlite.

`emitter` renders kernels, and `launching` builds the records that they read. `host/` runs a
record on the thread pool, for Python's extension in `native/` and for libraries in `package/`.
"""

from .backend import CpuBackend
from .emitter import LlvmEmitter
from .target import host_target


def device_names() -> list[str]:
    return ["cpu"]


def open_device(name: str) -> CpuBackend:
    return CpuBackend(host_target())


def offline_emitter() -> LlvmEmitter:
    return LlvmEmitter(host_target())
