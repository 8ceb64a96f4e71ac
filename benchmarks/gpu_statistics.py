"""Prints what can be known of the GPU kernels' speed with no GPU. It needs the dev extra."""

import importlib
import os
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import lanefuse as lf

from .patterns import DTYPES, MODEL_PATTERNS, PATTERNS, Functions, Pattern
from .timing import Call, in_turns

sys.path.append(str(Path(__file__).parents[1] / "examples/products"))

SHAPE = 8, 12288
KERNELS = {
    **PATTERNS,
    "softmax(x)": MODEL_PATTERNS["softmax(x)"],
    "two norms": Pattern(
        "mrmr", lambda f: lambda x, g, y, h: f.rms_norm(y + f.rms_norm(x, g), h)
    ),
}
RADEON = {
    "VK_ICD_FILENAMES": "/usr/share/vulkan/icd.d/radeon_icd.x86_64.json",
    "RADV_FORCE_FAMILY": "navi21",
    "RADV_DEBUG": "shaderstats,nocache",
}
AMD_FIGURES = "Instructions", "VGPRs", "Spilled VGPRs"


def support(name: str) -> Any:
    return importlib.import_module(f"tests.support.cuda.{name}")


def example(name: str, dtype: str) -> list[Any]:
    return [KERNELS[name].build(Functions.of(lf)), *KERNELS[name].inputs(SHAPE, dtype)]


def compile_for_amd() -> None:
    """The driver pretends to a GPU, and prints each kernel's figures as it compiles it."""
    backends = importlib.import_module("lanefuse.runtime.backends.vulkan")
    loader, sources = backends.loader, importlib.import_module("tests.support.sources")
    instance = loader.instance()
    device = backends.device.Device(instance, adapter := instance.adapters[0])
    emitter = backends.emitter.GlslEmitter(adapter.capabilities)
    compiled = backends.shaders.find_compiler()
    for dtype in DTYPES:
        for name in KERNELS:
            (source,) = sources.sources_of(emitter, *example(name, dtype))
            backends.device.Pipeline(device, compiled(source), False)
    for call in sources.contractions().values():
        source = sources.sources_of(emitter, *call)[-1]
        backends.device.Pipeline(device, compiled(source), False)


def amd_figures() -> Iterator[tuple[str, ...]]:
    code = f"import {__spec__.name} as it; it.compile_for_amd()"
    done = subprocess.run(
        [sys.executable, "-c", code],
        env=os.environ | RADEON,
        cwd=Path(__file__).parents[1],
        capture_output=True,
        text=True,
    )
    if done.returncode:
        sys.exit(
            f"AMD's compiler, from mesa-vulkan-drivers, did not run:\n{done.stderr[-1000:]}"
        )
    found = (
        re.findall(rf"(?m)^{figure}: (\d+)", done.stdout + done.stderr)
        for figure in AMD_FIGURES
    )
    return zip(*found, strict=True)


def accesses(dtype: str) -> dict[str, tuple[Callable[..., Any], *tuple[Any, ...]]]:
    x, y = (lf.ones((1024, 1024), dtype, "cuda") for _ in range(2))
    weight_gradient = lf.grad(lambda g, x, y: lf.sum(lf.rms_norm(x, g) * y))
    return {
        "`sum(x, axis=0)`": (lambda x: lf.sum(x, axis=0), x),
        "a norm's weight gradient": (weight_gradient, x[0], x, y),
        "`x.T + y`": (lf.add, x.T, y),
        "`rms_norm(x.T)`": (lf.rms_norm, x.T),
        "`linear`, 64²": (lf.linear, x[:64, :64], y[:64, :64]),
        "`matvec` of q4_0": (
            lf.matvec,
            lf.quantize(x.to("cpu"), "q4_0").to("cuda"),
            lf.quantize(x[0], "q8_0"),
        ),
    }


def host_times() -> Iterator[tuple[str, float]]:
    cupy = importlib.import_module("cupy")
    cupy.cuda.set_allocator(cupy.get_default_memory_pool().malloc)
    tensors = [lf.empty(1024, "float32", "cuda") for _ in range(3)]
    arrays = [cupy.empty(1024, "float32") for _ in range(3)]
    fused = lf.fuse(lambda x, g, y: x + g * y)
    calls: dict[str, Call] = {
        "`x + g*y`, fused": (fused, tensors),
        "the same on CuPy's arrays": (fused, arrays),
        "one eager `+`": (lf.add, tensors[:2]),
    }
    for function, arguments in calls.values():
        function(*arguments)
    with support("library").doing_nothing():
        return zip(calls, in_turns(*calls.values()), strict=True)


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main() -> None:
    statistics, amd = support("statistics"), amd_figures()
    row(
        "kernel",
        "dtype",
        "instructions an element",
        "registers",
        "spilled bytes",
        "occupancy",
        "before the first load",
        "AMD: instructions, registers, spills",
    )
    row("---", "---", *["---:"] * 6)
    for dtype in DTYPES:
        for name in KERNELS:
            count, *usage, occupancy, first = statistics.of_kernel(
                *example(name, dtype)
            )
            row(
                f"`{name}`",
                dtype,
                f"{count:.0f}",
                *usage,
                f"{occupancy:.0%}",
                first,
                ", ".join(next(amd)),
            )
    print()
    row(
        "contraction",
        "registers",
        "spilled bytes",
        "AMD: instructions, registers, spills",
    )
    row("---", *["---:"] * 3)
    sources = importlib.import_module("tests.support.sources")
    for name, tiled in sources.contractions().items():
        source = sources.sources_of(statistics.PtxEmitter(90), *tiled)[-1]
        row(name, *statistics.assemble([source])[0], ", ".join(next(amd)))
    print()
    row("access", "dtype", "sectors, by warps", "by groups")
    row("---", "---", "---:", "---:")
    with support("emulation").emulated():
        for dtype in DTYPES:
            for name, call in accesses(dtype).items():
                row(
                    name, dtype, *(f"{ratio:.2f}×" for ratio in statistics.waste(*call))
                )
        print()
        row("a warm call", "µs on the host")
        row("---", "---:")
        for name, seconds in host_times():
            row(name, f"{seconds * 1e6:.1f}")


if __name__ == "__main__":
    main()
