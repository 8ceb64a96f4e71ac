"""Programs that a user of a package has, and that exporting does not need."""

import os
import shutil
import subprocess
import sysconfig
from pathlib import Path

from .. import rigs

STRICT = "-Wall", "-Wextra", "-Wpedantic", "-Werror"


def run(program, *arguments, cwd=None, **environment):
    """What it prints, once it has succeeded."""
    done = subprocess.run(
        [find(program), *map(str, arguments)],
        cwd=cwd,
        env=os.environ | environment,
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert done.returncode == 0, (done.stdout + done.stderr)[-4000:]
    return done.stdout


def find(program):
    if not (path := shutil.which(program)):
        rigs.skip_or_fail(rigs.Missing(f"needs {program}"))
    return path


def system_header(name):
    if not (path := Path("/usr/include", name)).exists():
        rigs.skip_or_fail(rigs.Missing(f"needs {name}"))
    return path


def compiler_for(language):
    return "g++" if "++" in language else "gcc"


def wheel_file(name):
    if not (path := Path(sysconfig.get_path("purelib"), name)).exists():
        rigs.skip_or_fail(rigs.Missing(f"needs {name}, from the dev extra"))
    return path


def cuda_headers():
    """From one of NVIDIA's wheels, Triton's, or a toolkit."""
    site = Path(sysconfig.get_path("purelib"))
    found = [
        *site.glob("nvidia/*/include/cuda.h"),
        *site.glob("triton/*/nvidia/include/cuda.h"),
        *Path("/usr/local").glob("cuda/include/cuda.h"),
    ]
    return (
        found[0].parent
        if found
        else rigs.skip_or_fail(rigs.Missing("needs cuda.h, from the dev extra"))
    )


def c_program(folder, source, *flags, compiler="gcc"):
    """Built beside the packages in the folder, and linked with all of them."""
    (path := Path(folder, "program.c")).write_text(source)
    libraries = sorted(Path(folder).glob("*.a"))
    made = path.with_suffix("")
    run(compiler, *STRICT, *flags, path, *libraries, "-lm", "-pthread", "-o", made)
    return made
