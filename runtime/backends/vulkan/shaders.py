"""Compiles GLSL to SPIR-V: by libshaderc where that loads, else by a program."""

import ctypes
import functools
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from ctypes import c_char_p, c_int, c_size_t, c_void_p
from pathlib import Path
from typing import Any

from .. import disk_cache
from ..interface import DeviceError
from .loader import API_VERSION

Compiler = Callable[[str], bytes]

LIBRARIES = (
    "libshaderc_shared.so.1",
    "libshaderc_shared.so",
    "libshaderc.so.1",
    "libshaderc_shared.dylib",
)
PROGRAMS = {
    "glslc": ("--target-env=vulkan1.2",),
    "glslangValidator": ("--target-env", "vulkan1.2"),
}
FILE_NAME = "kernel.comp"

_VULKAN, _COMPUTE = 0, 2
_HANDLE, _TEXT = c_void_p, c_char_p
_SOURCE = _TEXT, c_size_t, c_int, _TEXT, _TEXT  # with its size, kind, name and entry
_SIGNATURES = {
    "compiler_initialize": (_HANDLE,),
    "compile_options_initialize": (_HANDLE,),
    "compile_options_set_target_env": (None, _HANDLE, c_int, c_int),
    "compile_into_spv": (_HANDLE, _HANDLE, *_SOURCE, _HANDLE),
    "result_get_compilation_status": (c_int, _HANDLE),
    "result_get_error_message": (_TEXT, _HANDLE),
    "result_get_bytes": (c_void_p, _HANDLE),
    "result_get_length": (c_size_t, _HANDLE),
    "result_release": (None, _HANDLE),
}


class ShaderError(RuntimeError):
    def __init__(self, complaint: str) -> None:
        advice = "the GLSL compiler refused a kernel; check its ops' glsl snippets"
        super().__init__(f"{advice}:\n{complaint}")


@functools.cache
def find_compiler() -> Compiler:
    # Conda puts libraries under the prefix.
    places = [*LIBRARIES, *(str(Path(sys.prefix, "lib", name)) for name in LIBRARIES)]
    for path in filter(None, [os.environ.get("LANEFUSE_SHADERC"), *places]):
        with suppress(OSError, AttributeError):
            library = ctypes.CDLL(path)
            file = _file_of(library.shaderc_compile_into_spv)
            return _through_cache(Shaderc(library), file)
    for name, flags in PROGRAMS.items():
        if program := shutil.which(name):
            run = functools.partial(run_program, (program, *flags))
            return _through_cache(run, program)
    raise DeviceError(
        "Vulkan needs a GLSL compiler: install libshaderc, glslc or glslangValidator "
        "(shaderc on conda-forge; glslc on Debian and Ubuntu)"
    )


def _through_cache(compile: Compiler, path: str) -> Compiler:
    """Caches a compiler by its file, since asking its version takes as long as a compile."""
    status = os.stat(path)
    file = os.path.realpath(path), status.st_size, status.st_mtime_ns
    identity = repr((*file, API_VERSION))
    return lambda source: disk_cache.compiled(identity, source, compile)


def _file_of(function: Any) -> str:
    found = (c_char_p * 4)()  # a Dl_info, which starts with the file's name
    ctypes.CDLL(None).dladdr(ctypes.cast(function, c_void_p), found)
    return os.fsdecode(found[0] or b"")


class Shaderc:
    def __init__(self, library: ctypes.CDLL) -> None:
        for name, (result, *parameters) in _SIGNATURES.items():
            function = getattr(library, f"shaderc_{name}")
            function.restype, function.argtypes = result, parameters
        self._library = library
        self._compiler = library.shaderc_compiler_initialize()
        self._options = library.shaderc_compile_options_initialize()
        set_target = library.shaderc_compile_options_set_target_env
        set_target(self._options, _VULKAN, API_VERSION)

    def __call__(self, source: str) -> bytes:
        library, text = self._library, source.encode()
        given = text, len(text), _COMPUTE, FILE_NAME.encode(), b"main"
        result = library.shaderc_compile_into_spv(self._compiler, *given, self._options)
        try:
            if library.shaderc_result_get_compilation_status(result):
                message = library.shaderc_result_get_error_message(result)
                raise ShaderError(message.decode(errors="replace"))
            length = library.shaderc_result_get_length(result)
            return ctypes.string_at(library.shaderc_result_get_bytes(result), length)
        finally:
            library.shaderc_result_release(result)


def run_program(command: tuple[str, ...], source: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, FILE_NAME).write_text(source, encoding="utf-8")
        line = [*command, FILE_NAME, "-o", "kernel.spv"]
        done = subprocess.run(line, cwd=folder, capture_output=True, text=True)
        if done.returncode:
            raise ShaderError(done.stdout + done.stderr)
        return Path(folder, "kernel.spv").read_bytes()
