"""Finds spec files, and gathers them into catalogs."""

import ast
import functools
import gc
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from .catalog import Catalog, read_spec
from .problems import SpecError

ROOT = Path(__file__).resolve().parent.parent
SUFFIXES = (".yaml", ".yml")


@contextmanager
def in_linear_time() -> Iterator[None]:
    """Pauses the cycle collector, which would walk the growing syntax trees again and again."""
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
        subfolders[:] = (name for name in subfolders if not name.startswith("."))
        files = (Path(folder, name) for name in names if not name.startswith("."))
        found += (file for file in files if file.suffix.lower() in SUFFIXES)
    if not found:
        message = "no specs" if path.exists() else "no such file or folder"
        raise SpecError.at(path, message, "add a .yaml file; `lanefuse new` writes one")
    found.sort()
    return {file: f"specs/{file.relative_to(path).as_posix()}" for file in found}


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
            yield from (alias.asname or alias.name for alias in node.names)
            if node.names[0].name == "*" and node.module.startswith("runtime."):
                source = ROOT / f"{node.module.replace('.', '/')}.py"
                for statement in ast.parse(source.read_bytes()).body:
                    if isinstance(statement, ast.FunctionDef):
                        yield statement.name


@functools.cache
def builtin_catalog() -> Catalog:
    """The built-in specs, as other packages see them."""
    return Catalog(spec_files(ROOT / "specs"), prefix="_builtin.")


def is_builtin(path: Path) -> bool:
    return path.exists() and path.resolve().is_relative_to((ROOT / "specs").resolve())


def package_catalog(paths: Sequence[Path]) -> Catalog:
    """The catalog of these files and folders, and of the nearby specs that a file calls."""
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
    """The specs that a file calls, beside it or in a folder named specs that holds it."""
    try:
        names = {callee for _, _, callee in read_spec(path, "").callees()}
    except SpecError:
        return
    roots = [parent for parent in path.resolve().parents if parent.name == "specs"]
    folder = Path(os.path.relpath(roots[0])) if roots else path.parent
    for neighbour in folder.rglob("*") if roots else folder.iterdir():
        if neighbour.stem in names and neighbour.suffix.lower() in SUFFIXES:
            yield neighbour
