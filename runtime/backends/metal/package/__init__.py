"""A kernel package for Metal."""

from pathlib import Path

from ...simt.code import ENTRY
from ...simt.package.packager import Family, GpuPackager
from ..emitter import MslEmitter


def new_packager(_: str | None) -> GpuPackager:
    emitters = {"plain": MslEmitter(can_shuffle=False), "shuffling": MslEmitter()}
    queue, folder = "void *encoder", Path(__file__).parent
    return GpuPackager(Family("metal", emitters, ENTRY, "metal", queue, folder))
