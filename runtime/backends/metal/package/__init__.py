"""A kernel package for Metal."""

from pathlib import Path

from ...simt.code import ENTRY
from ...simt.package.packager import Family, GpuPackager
from ..emitter import MslEmitter


def new_packager(_: str | None) -> GpuPackager:
    emitters = {"plain": MslEmitter(can_shuffle=False), "shuffling": MslEmitter()}
    folder = Path(__file__).parent
    return GpuPackager(
        Family("metal", emitters, ENTRY, "metal", "void *encoder", folder)
    )
