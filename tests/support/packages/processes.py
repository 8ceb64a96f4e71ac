"""Makes calls in a C program, under AddressSanitizer."""

import os
import re
import subprocess
from array import array
from pathlib import Path
from typing import NamedTuple

from .. import vulkan
from . import tools
from .calls import Described, word_of

HERE = Path(__file__).parent
CPU, VULKAN = 1, 7
SANITIZING = "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"


class Outcome(NamedTuple):
    code: int
    message: str
    shapes: list = []


class Settings(NamedTuple):
    """As in caller.c."""

    wants_shapes: bool = False
    threads: int = 0
    max_vector_bits: int = 0
    has_allocator: int = 0
    has_loop: int = 0
    is_at_end: bool = True
    # On a GPU: whether it gives a tensor for a bad index to set, and asks afterwards.
    has_flag: bool = False
    checks: bool = True


class Caller:
    def __init__(self, command, device, log=None, **environment):
        self._device, self._log = device, log
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        self._process = subprocess.Popen(command, env=os.environ | environment, **pipes)

    def __call__(self, call, **settings):
        """It leaves the call's blocks as C left them."""
        sent = [array("q", [*Settings(**settings), len(call.blocks)])]
        for each in call.blocks:
            sent += array("q", [each.size]), each
        sent.append(array("q", [len(call.parameters)]))
        sent += (array("q", self._words(each)) for each in call.parameters)
        self._process.stdin.writelines(sent)
        self._process.stdin.flush()
        said = self._process.stdout
        assert (line := said.readline()), self._process.stderr.read().decode()[:4000]
        code, _, message = line.decode().strip().partition(" ")
        shapes = [tuple(map(int, said.readline().split())) for _ in call.parameters]
        for each in call.blocks:
            said.readinto(each)
        return Outcome(int(code), message, shapes)

    def _words(self, parameter):
        if not isinstance(parameter, Described):
            return [0] if parameter is None else [1, word_of(parameter)]
        sizes = [*(parameter.shape or ()), *(parameter.strides or ())]
        return [2, *parameter.words(self._device), *sizes]

    def close(self):
        _, complaints = self._process.communicate()
        assert not self._process.returncode, complaints.decode()[:4000]
        assert not (self._log and self._log.read_text()), self._log.read_text()[:4000]


def on_cpu(folder):
    return Caller([_built(folder, "gcc", "cpu", *SANITIZING, "libsubject.a")], CPU)


def on_x86(folder, cpu):
    program = _built(folder, "gcc", "cpu", "-static", "libsubject.a")
    return Caller([tools.find("qemu-x86_64-static"), "-cpu", cpu, program], CPU)


def on_aarch64(folder, cpu="max"):
    program = _built(folder, "aarch64-linux-gnu-gcc", "cpu", "-static", "libsubject.a")
    return Caller([tools.find("qemu-aarch64-static"), "-cpu", cpu, program], CPU)


def on_vulkan(folder):
    tools.system_header("vulkan/vulkan.h")
    program = _built(
        folder, "gcc", "vulkan", *SANITIZING, "subject_vulkan.c", "-lvulkan"
    )
    environment, log = vulkan.validating(folder)
    # The driver and the layer are unloaded with memory of their own still held.
    return Caller([program], VULKAN, log, **environment, ASAN_OPTIONS="detect_leaks=0")


def _built(folder, compiler, device, *flags):
    header = "subject.h" if device == "cpu" else f"subject_{device}.h"
    (declared,) = re.findall(r"_shapes\(([^)]*)\);", (folder / header).read_text())
    arguments = (
        f"a[{at}]" if "*" in each else f"*({each.split()[0]} *)a[{at}]"
        for at, each in enumerate(declared.split(","))
    )
    macros = f'-DDEVICE="on_{device}.h"', f"-DARGUMENTS={','.join(arguments)}"
    macros += (*(f'-DWEIGHTS="{path}"' for path in folder.glob("*.safetensors")),)
    options = "-std=c99", *tools.STRICT, "-I.", *macros, "-o", "caller"
    tools.run(
        compiler, *options, HERE / "caller.c", *flags, "-lm", "-pthread", cwd=folder
    )
    return folder / "caller"
