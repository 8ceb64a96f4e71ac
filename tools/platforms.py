"""Installs another platform's Python under .platforms, and runs the CPU's tests on it.

    python tools/platforms.py PLATFORM [--quick] [-- PYTEST_OPTIONS...]

It needs Debian 12 on x86-64, and micromamba. lanefuse is installed there from its wheel.
"""

import argparse
import functools
import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
HOME = ROOT / ".platforms"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
FOR_TESTS = "pytest", "pytest-xdist", "hypothesis", "mpmath", "gguf"
SUITE = "tests/suite", "tests/runtime", "tests/cpu"
# What differs most between systems.
QUICK = ("tests/project/test_platform.py",)


class Python(NamedTuple):
    command: list[str | Path]
    environment: dict[str, str] = {}
    tests: tuple[str, ...] = SUITE


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def apt(*packages: str) -> None:
    if subprocess.run(["dpkg", "--status", *packages], capture_output=True).returncode:
        as_root = ["sudo"] * bool(os.getuid())
        run(*as_root, "apt-get", "update", "-qq")
        run(
            *as_root,
            "apt-get",
            "install",
            "-y",
            "-qq",
            "--no-install-recommends",
            *packages,
        )


def conda(prefix: Path, *options: str) -> None:
    if not prefix.exists():
        run(
            "micromamba",
            "create",
            "-y",
            "-q",
            "-p",
            prefix,
            "-c",
            "conda-forge",
            *options,
        )


def install(
    site: Path, *options: str | Path, python: str | Path = sys.executable
) -> None:
    """lanefuse as it is now, and once, what it and its tests need."""
    pip = python, "-m", "pip", "-q"
    into = "install", "--upgrade", "--no-warn-conflicts", "--target", site
    if not (site / "pytest").exists():
        run(
            *pip,
            *into,
            "--only-binary=:all:",
            *options,
            *PROJECT["dependencies"],
            *FOR_TESTS,
        )
    run(
        sys.executable,
        "-m",
        "pip",
        "-q",
        *into,
        "--no-deps",
        "--no-build-isolation",
        ROOT,
    )


def native(folder: Path, package: str, *pins: str) -> Python:
    conda(folder, package, "pip")
    (site,) = {path.resolve() for path in folder.glob("lib/python3*/site-packages")}
    install(site, *pins, python=folder / "bin/python")
    # An extension that does not say it can do without the GIL would turn it back on.
    return Python(
        [folder / "bin/python"],
        {"PYTHON_GIL": "0"} if "freethreading" in package else {},
    )


def oldest(folder: Path) -> Python:
    bounds = (
        re.match(r"(numpy|ml_dtypes|llvmlite)>=([\d.]+)", requirement)
        for requirement in PROJECT["dependencies"]
    )
    return native(
        folder, "python=3.11", *(f"{bound[1]}=={bound[2]}" for bound in bounds if bound)
    )


def oldest_torch(folder: Path) -> Python:
    """conda-forge's build for the CPU, since PyPI's brings gigabytes of CUDA."""
    versions = (ROOT / "runtime/frontends/torch/versions.py").read_text()
    (minimum,) = re.findall(r'MINIMUM = "(.+)"', versions)
    conda(folder, "python=3.11", "pip", f"pytorch={minimum}.0=cpu_generic*")
    names = "autograd", "torch_compile", "torch_ops", "torch_state"
    files = (f"tests/interop/test_{name}.py" for name in names)
    return native(folder, "python=3.11")._replace(tests=(*files, "-k", "not inductor"))


def aarch64(folder: Path) -> Python:
    """Debian's Python, unpacked beside a wrapper that lets it start itself again."""
    apt("qemu-user-static")
    root, wrapper = folder / "root", folder / "python"
    if not wrapper.exists():
        for subfolder in "lists/partial", "archives/partial":
            (folder / subfolder).mkdir(parents=True, exist_ok=True)
        (folder / "status").touch()
        settings = {
            "APT::Architecture": "arm64",
            "APT::Architectures": "arm64",
            "APT::Sandbox::User": "root",
            "Debug::NoLocking": "true",
            "Dir::Cache": folder,
            "Dir::Cache::archives": folder / "archives",
            "Dir::State::Lists": folder / "lists",
            "Dir::State::status": folder / "status",
        }
        get = (
            "apt-get",
            "-qq",
            *(f"-o{name}={value}" for name, value in settings.items()),
        )
        run(*get, "update")
        run(
            *get,
            "install",
            "-y",
            "--download-only",
            "--no-install-recommends",
            "python3.11",
            "libstdc++6",
        )
        for archive in (folder / "archives").glob("*.deb"):
            run("dpkg-deb", "-x", archive, root)
        emulator = f'qemu-aarch64-static -cpu neoverse-n1 -0 "$0" -L "{root}"'
        wrapper.write_text(
            f'#!/bin/sh\nPYTHONHOME="{root}/usr" exec {emulator} "{root}/usr/bin/python3.11" "$@"\n'
        )
        wrapper.chmod(0o755)
    tags = (
        f"--platform=manylinux{suffix}_aarch64" for suffix in ("_2_28", "_2_27", "2014")
    )
    install(root / "usr/lib/python3/dist-packages", "--python-version=3.11", *tags)
    # That file compiles for every processor, so it says the same on each, and here takes long.
    return Python([wrapper], tests=(*SUITE, "--ignore=tests/cpu/test_targets.py"))


def windows(folder: Path) -> Python:
    apt("wine", "wine64", "lld")
    prefix = folder / "Program Filés 日本"
    settings = {
        "WINEPREFIX": str(folder / "wine"),
        "WINEDEBUG": "-all",
        "LC_ALL": "C.UTF-8",
    }
    if not prefix.exists():
        conda(folder / "python", "--platform", "win-64", "python=3.11")
        run(
            "env",
            *(f"{name}={value}" for name, value in settings.items()),
            "winecfg",
            "-v",
            "win10",
        )
        # Wine 8 lacks this library, which Rust's extensions, such as pydantic's, import.
        empty = folder / "empty.obj"
        empty.write_bytes(b"\x64\x86" + bytes(18))
        forward = "/export:ProcessPrng=advapi32.SystemFunction036"
        run(
            "lld-link-14",
            "/dll",
            "/noentry",
            forward,
            f"/out:{folder}/python/bcryptprimitives.dll",
            empty,
        )
        shutil.move(folder / "python", prefix)
    install(
        prefix / "Lib/site-packages",
        "--python-version=3.11",
        "--platform=win_amd64",
        "colorama",
    )
    # Wine's own C library lacks functions that NumPy needs.
    return Python(
        ["wine", prefix / "python.exe"],
        settings | {"WINEDLLOVERRIDES": "ucrtbase=n,b"},
        ("tests/suite",),
    )


PLATFORMS: dict[str, Callable[[Path], Python]] = {
    **{
        version: functools.partial(native, package=f"python={version}")
        for version in ("3.12", "3.13", "3.14")
    },
    "3.14t": functools.partial(native, package="python-freethreading=3.14"),
    "oldest": oldest,
    "oldest-torch": oldest_torch,
    "aarch64": aarch64,
    "windows": windows,
}


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("platform", choices=PLATFORMS)
    parser.add_argument("--quick", action="store_true", help="only a short share")
    parser.add_argument("pytest_options", nargs="*")
    options = parser.parse_intermixed_args()
    (HOME / options.platform).parent.mkdir(exist_ok=True)
    python = PLATFORMS[options.platform](HOME / options.platform)
    tests = QUICK if options.quick else ("-nauto", *QUICK, *python.tests)
    command = (
        *python.command,
        "-m",
        "pytest",
        "-q",
        "-pno:cacheprovider",
        *tests,
        *options.pytest_options,
    )
    # The peers and the other backends are not installed there, so their tests skip.
    environment = {
        name: value
        for name, value in os.environ.items()
        if name not in ("CI", "PYTHONPATH")
    }
    with (
        # Platforms run side by side, and would race to clear pytest's shared folder.
        tempfile.TemporaryDirectory() as scratch,
        # Under Wine, Python starts only if its streams are pipes or a terminal.
        subprocess.Popen(
            (*command, f"--basetemp={scratch}/pytest"),
            cwd=ROOT,
            env=environment | python.environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        ) as process,
    ):
        for line in process.stdout or ():
            print(line.decode(errors="replace").rstrip(), flush=True)
    return process.returncode


if __name__ == "__main__":
    sys.exit(main())
