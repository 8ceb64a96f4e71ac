"""Compiles MSL as C++, and runs it under the scheduler."""

import ctypes
import functools
import re
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
SLOTS = 31
MAX_THREADGROUP_BYTES = 32 << 10

_KERNEL_FLAGS = (
    *("-O0", "-w", "-nostdinc", "-nostdlib", f"-I{HERE}", "-fno-exceptions"),
    *("-fno-asynchronous-unwind-tables", "-fno-stack-protector"),
    *("-ffp-contract=off", "-fsingle-precision-constant"),
    *("-fsanitize=thread", "--param=tsan-instrument-func-entry-exit=0"),
)
_SIGNATURE = re.compile(r"\bkernel void (\w+)\((.*?)\)\s*{", re.DOTALL)
_ATTRIBUTE = re.compile(r"(.*?)\w+ \[\[(\w+)(?:\((\d+)\))?\]\]")
_POSITIONS = {
    "threadgroup_position_in_grid": "group",
    "thread_position_in_threadgroup": "member",
    "simdgroup_index_in_threadgroup": "member / width",
    "thread_index_in_simdgroup": "member % width",
    "threads_per_simdgroup": "width",
}
# It follows the source, in place of what Metal does with the parameters' attributes.
_ENTRY = """
extern "C" {{
struct Region {{ char *start; ulong size; }};
[[gnu::weak, gnu::visibility("hidden")]] extern char
    __start_threadgroup_memory[], __stop_threadgroup_memory[];
char *threadgroup_bounds[] = {{__start_threadgroup_memory, __stop_threadgroup_memory}};
[[gnu::no_sanitize_thread]] void entry(const Region *slots, uint group, uint member, uint width) {{
  {name}({arguments});
}}
}}
"""

# The scheduler has one set of fibers.
_running = threading.Lock()


class CompileError(Exception):
    pass


class _Region(ctypes.Structure):
    _fields_ = [("start", ctypes.c_void_p), ("size", ctypes.c_size_t)]


class _Dispatch(ctypes.Structure):
    _fields_ = [
        ("entry", ctypes.c_void_p),
        ("slots", _Region * SLOTS),
        ("threadgroup", _Region),
        ("groups", ctypes.c_uint),
        ("threads", ctypes.c_uint),
        ("simd_width", ctypes.c_uint),
    ]


class Kernel:
    def __init__(self, source: str) -> None:
        self.source, self.slots = source, set[int]()
        self.name, parameters = _SIGNATURE.findall(source)[0]
        arguments = ", ".join(self._argument(item) for item in parameters.split(","))
        scheduler()  # which defines what the kernel leaves undefined
        library = _build(
            [*_KERNEL_FLAGS, "-xc++", "-"],
            source + _ENTRY.format(name=self.name, arguments=arguments),
        )
        self._entry = ctypes.cast(library.entry, ctypes.c_void_p)
        start, stop = (ctypes.c_size_t * 2).in_dll(library, "threadgroup_bounds")
        self._threadgroup = _Region(start, stop - start)
        if stop - start > MAX_THREADGROUP_BYTES:
            raise CompileError(f"{stop - start} bytes of threadgroup memory")

    def run(
        self, arrays: Mapping[int, Any], groups: int, threads: int, simd_width: int
    ) -> str | None:
        """With an array of bytes for each slot. Gives the first fault, or None."""
        dispatch = _Dispatch(
            entry=self._entry,
            threadgroup=self._threadgroup,
            groups=groups,
            threads=threads,
            simd_width=simd_width,
        )
        for slot in self.slots:
            dispatch.slots[slot] = arrays[slot].ctypes.data, arrays[slot].size
        with _running:
            fault = scheduler().scheduler_run(ctypes.byref(dispatch))
        return str(fault, "utf-8") if fault else None

    def _argument(self, parameter: str) -> str:
        type_name, attribute, slot = _ATTRIBUTE.findall(parameter.strip())[0]
        if attribute != "buffer":
            return _POSITIONS[attribute]
        if int(slot) >= SLOTS or int(slot) in self.slots:
            raise CompileError(f"buffer({slot}) is out of range or taken")
        self.slots.add(int(slot))
        return f"({type_name})slots[{slot}].start"


compiled = functools.cache(Kernel)


@functools.cache
def scheduler() -> ctypes.CDLL:
    if sys.platform != "linux" or not shutil.which("g++"):
        raise FileNotFoundError("the Metal stand-in needs g++, on Linux")
    # A fortified longjmp refuses to change stacks.
    flags = ["-O2", "-U_FORTIFY_SOURCE", "-fvisibility=hidden", "-Wl,--no-as-needed"]
    sources = [HERE / "scheduler.cpp", HERE / "memory.cpp"]
    library = _build([*flags, *sources, "-lm"], mode=ctypes.RTLD_GLOBAL)
    library.scheduler_run.restype = ctypes.c_char_p
    return library


def _build(
    arguments: Sequence[str | Path], source: str = "", mode: int = ctypes.RTLD_LOCAL
) -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "library.so")
        done = subprocess.run(
            ["g++", "-std=c++20", "-pipe", "-shared", "-fPIC", *arguments, "-o", path],
            input=source,
            capture_output=True,
            text=True,
        )
        if done.returncode:
            raise CompileError(done.stderr)
        return ctypes.CDLL(str(path), mode)
