"""From what a command line names to ops that can be run."""

import importlib
import itertools
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click

from lanefuse.generated.model import Op
from lanefuse.generated.ops import OPS
from lanefuse.generator import packaging, sources
from lanefuse.generator.problems import SpecError, suggest
from lanefuse.generator.rendering import render_package

from .linting import packages_among, snippet_problems

_names = (f"lanefuse_specs_{number}" for number in itertools.count())


@sources.in_linear_time()
def render(paths: Sequence[Path]) -> dict[Path, str]:
    catalog = sources.package_catalog(paths).checked()
    if catalog.library is None:
        raise click.ClickException(
            "those are the built-in specs; copy the ones to change"
        )
    # LLVM is always at hand, and quick.
    if problems := snippet_problems(catalog.definitions.values(), ["llvm"]):
        raise SpecError(*problems)
    return render_package(catalog)


def load_ops(given: Sequence[Path]) -> list[Op]:
    ops = [_named(str(each)) for each in given if not each.exists()]
    for package in packages_among([each for each in given if each.exists()]):
        known = OPS if sources.is_builtin(package[0]) else _generated(package)
        ops += [
            known[file.stem] for path in package for file in sources.spec_files(path)
        ]
    return ops


def _named(name: str) -> Op:
    """A spec nearby, a built-in op, or an op of a generated package."""
    for folder, suffix in itertools.product(("specs", "."), sources.SUFFIXES):
        if (path := Path(folder, name + suffix)).is_file():
            return load_ops([path])[0]
    known, (package, _, op) = OPS, name.rpartition(".")
    if all(map(str.isidentifier, package.split("."))):
        with suppress(ModuleNotFoundError):
            known, name = _import_from(Path.cwd(), package), op
    if name not in known:
        remedy = suggest(name, known, otherwise="give a spec's path, or an op's name")
        raise click.ClickException(f"there is no file or op '{name}'; {remedy}")
    return known[name]


def _generated(paths: Sequence[Path]) -> dict[str, Op]:
    name = next(_names)
    with tempfile.TemporaryDirectory() as folder:
        packaging.write(Path(folder, name), render(paths))
        return _import_from(Path(folder), name)


def _import_from(folder: Path, package: str) -> dict[str, Op]:
    sys.path.insert(0, str(folder))
    try:
        return dict(importlib.import_module(f"{package}.ops").OPS)
    finally:
        sys.path.remove(str(folder))
