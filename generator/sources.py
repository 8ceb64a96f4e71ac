"""Finds spec files, and gathers them into catalogs."""

import ast
import functools
import gc
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from .catalog import Catalog, read_spec
from .problems import Position, Problem, SpecError

ROOT = Path(__file__).resolve().parent.parent
SUFFIXES = (".yaml", ".yml")


@contextmanager
def in_linear_time() -> Iterator[None]:
    """The cycle collector would walk the growing syntax trees again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def spec_files(path: Path) -> dict[Path, str]:
    """The file itself, or those in the folder, each with a label that names no machine."""
    if path.is_file():
        return {path: path.name}
    found: list[Path] = []
    for folder, subfolders, names in os.walk(path):
        subfolders[:] = (each for each in subfolders if not each.startswith("."))
        found += (
            Path(folder, name)
            for name in names
            if name.lower().endswith(SUFFIXES) and not name.startswith(".")
        )
    if not found:
        message = "no specs" if path.exists() else "no such file or folder"
        raise SpecError(
            Problem(
                Position(path), message, "add a .yaml file; `lanefuse new` writes one"
            )
        )
    return {
        each: f"specs/{each.relative_to(path).as_posix()}" for each in sorted(found)
    }


def runtime_names(root: Path) -> set[str]:
    """The names in `lanefuse` that an op's function must not replace.

    They are read, not imported: the package cannot load while generated/ is broken.
    """
    names = {"cli", "generated", "generator", "runtime", "specs"}
    for path in (root / "src/lanefuse/__init__.py", root / "__init__.py"):
        if path.exists():
            names.update(_imported_by(path))
    return names


def _imported_by(path: Path) -> Iterator[str]:
    for node in ast.parse(path.read_bytes()).body:
        if isinstance(node, ast.ImportFrom) and node.module:
            yield from (each.asname or each.name for each in node.names)
            if node.names[0].name == "*" and node.module.startswith("runtime."):
                source = ROOT / f"{node.module.replace('.', '/')}.py"
                body = ast.parse(source.read_bytes()).body
                yield from (it.name for it in body if isinstance(it, ast.FunctionDef))


@functools.cache
def builtin_catalog() -> Catalog:
    """As other packages see it."""
    return Catalog(spec_files(ROOT / "specs"), prefix="_builtin.")


def is_builtin(path: Path) -> bool:
    return path.exists() and path.resolve().is_relative_to((ROOT / "specs").resolve())


def package_catalog(paths: Sequence[Path]) -> Catalog:
    """Of these files and folders, and of the specs near a file that it calls."""
    if all(map(is_builtin, paths)):
        return builtin_catalog()
    files = {file: label for path in paths for file, label in spec_files(path).items()}
    unread = [path for path in paths if path.is_file()]
    known = {path.stem for path in files}
    while unread:
        for neighbour in _called_by(unread.pop()):
            if neighbour.stem not in known:
                known.add(neighbour.stem)
                files[neighbour] = neighbour.name
                unread.append(neighbour)
    return Catalog(files, library=builtin_catalog())


def _called_by(path: Path) -> Iterator[Path]:
    """Specs beside the file, or anywhere in a folder named specs that holds it."""
    try:
        names = {callee for _, _, callee in read_spec(path, "").callees()}
    except SpecError:
        return
    root = next((each for each in path.resolve().parents if each.name == "specs"), None)
    for each in (
        Path(os.path.relpath(root)).rglob("*") if root else path.parent.iterdir()
    ):
        if each.stem in names and each.suffix.lower() in SUFFIXES:
            yield each
