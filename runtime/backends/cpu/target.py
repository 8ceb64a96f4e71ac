"""The processor to generate code for."""

import functools
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import llvmlite.binding as llvm

from ...core import cgroups, system
from ..interface import DeviceError

# The features of each architecture, named as snippets and the emitter ask for them.
_X86_FEATURES = {
    "avx512": {"avx512f", "avx512bw", "avx512dq", "avx512vl"},
    "avx2": {"avx2"},
    "fma": {"fma", "avx2"},  # so that a vector's width decides the bits
    "float16": {"f16c"},
    "avx512_vnni": {"avx512f", "avx512bw", "avx512dq", "avx512vl", "avx512vnni"},
}
_AARCH64_FEATURES = frozenset({"aarch64", "fma", "float16"})

ASSUMED_CACHE_BYTES = 16 << 20


class Target(NamedTuple):
    triple: str
    cpu: str
    llvm_features: str
    features: frozenset[str]

    @property
    def width(self) -> int:
        """Lanes in a vector: as many float32 as a register holds."""
        return 16 if "avx512" in self.features else 8 if "avx2" in self.features else 4

    @property
    def masks_freely(self) -> bool:
        """AVX2 has masked loads too, but some processors take several times as long over one."""
        return "avx512" in self.features

    def has_masked_loads(self, element_bytes: int) -> bool:
        return ("avx2" if element_bytes >= 4 else "avx512") in self.features


def make_target(triple: str, cpu: str, llvm_features: str) -> Target:
    present = {name[1:] for name in llvm_features.split(",") if name.startswith("+")}
    if triple.startswith(("aarch64", "arm64")):
        # LLVM lists no features on macOS, where every processor has this one.
        has_dot = "dotprod" in present or cpu.startswith("apple-m")
        optional = {"dotprod"} if has_dot else set()
        return Target(triple, cpu, llvm_features, _AARCH64_FEATURES | optional)
    if not triple.startswith("x86_64"):
        raise DeviceError(f"lanefuse runs on x86-64 and AArch64, not {triple}")
    features = {name for name, needs in _X86_FEATURES.items() if needs <= present}
    if "avxvnni" in present and "avx512" not in features:  # it is for 8 lanes only
        features.add("avx_vnni")
    return Target(triple, cpu, llvm_features, frozenset({"x86", *features}))


@functools.cache
def host_target() -> Target:
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot list them on every system
        features = ""
    # The JIT's linker reads ELF, in which code can still follow Windows's conventions.
    triple = llvm.get_process_triple() + "-elf" * system.IS_WINDOWS
    return make_target(triple, llvm.get_host_cpu_name(), features)


def usable_memory_bytes() -> int:
    """The machine's, within the container's limit."""
    return min([system.memory_bytes(), *cgroups.memory_limits()])


@functools.cache
def last_cache_bytes() -> int:
    sizes = []
    for path in Path("/sys/devices/system/cpu/cpu0/cache").glob("index*/size"):
        with suppress(OSError, ValueError):
            sizes.append(int(path.read_text().strip().removesuffix("K")) << 10)
    return max(sizes, default=ASSUMED_CACHE_BYTES)
