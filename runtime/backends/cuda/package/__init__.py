"""A kernel package for CUDA's driver API."""

from pathlib import Path

from ...simt.code import ENTRY
from ...simt.package.packager import Family, GpuPackager
from ..emitter import TARGETS, PtxEmitter


def new_packager(_: str | None) -> GpuPackager:
    emitters = {f"sm_{capability}": PtxEmitter(capability) for capability in TARGETS}
    queue, folder = "struct CUstream_st *stream", Path(__file__).parent
    return GpuPackager(Family("cuda", emitters, ENTRY, "ptx", queue, folder))
