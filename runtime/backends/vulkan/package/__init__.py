"""A kernel package for Vulkan 1.2."""

import itertools
from pathlib import Path

from ...simt.package.packager import Family, GpuPackager
from .. import shaders
from ..capabilities import Capabilities
from ..emitter import GlslEmitter

# How much of IEEE 754 a kernel asks for.
_MODES = {
    "loose": Capabilities(keeps_special_values=False, rounds_to_even=False),
    "ieee": Capabilities(),
    "subnormal": Capabilities(keeps_subnormals=True),
}


def new_packager(_: str | None) -> GpuPackager:
    emitters = {
        mode + "_float64" * float64: GlslEmitter(_MODES[mode]._replace(float64=float64))
        for float64, mode in itertools.product((False, True), _MODES)
    }
    queue, folder = "struct VkCommandBuffer_T *commands", Path(__file__).parent
    compile = shaders.find_compiler()
    family = Family("vulkan", emitters, "main", "spv", queue, folder, compile)
    return GpuPackager(family)
