"""From what a command line names to ops and block types that can be run."""

import importlib
import itertools
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import click

from lanefuse.generated.model import Op
from lanefuse.generator import output, packaging, reference, sources
from lanefuse.generator.catalog import Catalog
from lanefuse.generator.problems import SpecError, suggest
from lanefuse.generator.rendering import render_package
from lanefuse.runtime.core.dtypes import DType

from .linting import packages_among, snippet_problems

BUILTIN = "lanefuse.generated"
_names = (f"lanefuse_specs_{number}" for number in itertools.count())


@sources.in_linear_time()
def generate(
    specs: Path, out: Path, page: Path | None, writes: bool
) -> dict[Path, str]:
    """Writes a package and any reference page, or only compares. Gives the files that differed."""
    catalog = _checked([specs])
    text = reference.render(catalog) if page else ""
    stamp = text.partition("\n")[0].encode()
    if page and page.exists() and not page.read_bytes().startswith(stamp):
        message = "lanefuse did not write this, and will not replace it"
        raise SpecError.at(page, message, "move it away, or choose another name")
    update = packaging.write if writes else packaging.differences
    found = {
        out / x: state for x, state in update(out, render_package(catalog)).items()
    }
    return found | (output.update_page(page, text, writes) if page else {})


def _checked(paths: Sequence[Path]) -> Catalog:
    catalog = sources.package_catalog(paths).checked()
    if catalog.library is None:
        message = "those are the built-in specs; copy the ones to change"
        raise click.ClickException(message)
    # LLVM is always at hand, and quick.
    if problems := snippet_problems(catalog.definitions.values(), ["llvm"], {}):
        raise SpecError(*problems)
    return catalog


def load_specs(given: Sequence[Path]) -> list[Op | DType]:
    found = [_named(str(path)) for path in given if not path.exists()]
    for package in packages_among([path for path in given if path.exists()]):
        is_builtin = sources.is_builtin(package[0])
        known = _contents(BUILTIN) if is_builtin else _generated(package)
        files = (file for path in package for file in sources.spec_files(path))
        for file in files:
            if file.stem not in known:
                raise click.ClickException(f"{file} is new; run `make generate` first")
            found.append(known[file.stem])
    return found


def _named(name: str) -> Op | DType:
    """A spec nearby, a built-in one, or one of a generated package."""
    for folder, suffix in itertools.product(("specs", "."), sources.SUFFIXES):
        if (path := Path(folder, name + suffix)).is_file():
            return load_specs([path])[0]
    known, (package, _, op) = _contents(BUILTIN), name.rpartition(".")
    if all(map(str.isidentifier, package.split("."))):
        with suppress(ModuleNotFoundError):
            known, name = _import_from(Path.cwd(), package), op
    if name not in known:
        remedy = suggest(name, known, otherwise="give a spec's path, or an op's name")
        raise click.ClickException(f"there is no file or op '{name}'; {remedy}")
    return known[name]


@sources.in_linear_time()
def _generated(paths: Sequence[Path]) -> dict[str, Op | DType]:
    name = next(_names)
    with tempfile.TemporaryDirectory() as folder:
        packaging.write(Path(folder, name), render_package(_checked(paths)))
        return _import_from(Path(folder), name)


def _import_from(folder: Path, package: str) -> dict[str, Op | DType]:
    sys.path.insert(0, str(folder))
    try:
        return _contents(package)
    finally:
        sys.path.remove(str(folder))


def _contents(package: str) -> dict[str, Op | DType]:
    found = dict(importlib.import_module(f"{package}.ops").OPS)
    if blocks := sys.modules.get(f"{package}.blocks"):
        found |= {name: getattr(blocks, name) for name in blocks.__all__}
    return found


def function_of(op: Op) -> Callable[..., object] | None:
    """An op's public function, or None if only other ops can call it."""
    return getattr(importlib.import_module(f"{op.package}.functions"), op.name, None)
