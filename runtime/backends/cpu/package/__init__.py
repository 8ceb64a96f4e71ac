"""A kernel package for the CPU: a header and a static library."""

from .library import CpuPackager
from .systems import system_named


def new_packager(target: str | None) -> CpuPackager:
    return CpuPackager(system_named(target))
