"""A kernel package for CUDA's driver API."""

from pathlib import Path

from ...simt.code import ENTRY
from ...simt.package.packager import Family, GpuPackager
from ..emitter import TARGETS, PtxEmitter


def new_packager(_: str | None) -> GpuPackager:
    emitters = {f"sm_{capability}": PtxEmitter(capability) for capability in TARGETS}
    queue = "struct CUstream_st *stream"
    return GpuPackager(
        Family("cuda", emitters, ENTRY, "ptx", queue, Path(__file__).parent)
    )
