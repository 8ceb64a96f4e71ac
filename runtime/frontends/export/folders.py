"""Writes a package into a folder that may hold other files, whole or not at all."""

import hashlib
import json
import os
import tempfile
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from ...backends.packaging.contract import FORMAT, rendered

_TEMPLATES = Path(__file__).with_name("templates")


def build_files(
    name: str, suffixes: Sequence[str], has_weights: bool
) -> dict[str, bytes]:
    """The build files for CMake, and on the CPU for pkg-config."""
    templates = [_TEMPLATES / f"target{suffix}.cmake" for suffix in sorted(suffixes)]
    templates += [_TEMPLATES / "weights.cmake"] * has_weights
    targets = (rendered(template, name=name) for template in templates)
    files = {f"{name}Config.cmake": "\n".join(targets)}
    if "" in suffixes:
        files[f"{name}.pc"] = rendered(_TEMPLATES / "package.pc", name=name)
    return {path: text.encode() for path, text in files.items()}


def write(folder: Path, name: str, files: dict[str, bytes]) -> list[Path]:
    """NAME.files.json has a checksum for each file, by which a later export knows its own."""
    index = f"{name}.files.json"
    checksums = {path: _checksum(files[path]) for path in sorted(files)}
    listed = json.dumps({"lanefuse_package": FORMAT, "sha256": checksums}, indent=1)
    files = files | {index: f"{listed}\n".encode()}
    ours = _ours(folder, index)
    changed = {
        path: content
        for path, content in files.items()
        if not _holds(folder / path, _checksum(content))
    }
    for path in changed:
        if os.path.lexists(folder / path) and path not in ours:
            raise FileExistsError(
                f"export: {folder / path} is not as lanefuse wrote it, and will not be replaced; move it away, or choose another folder"
            )
    _replace(folder, changed, stale := ours - files.keys())
    for parent in {Path(path).parent for path in stale} - {Path()}:
        with suppress(OSError):
            (folder / parent).rmdir()
    return [folder / path for path in sorted(files)]


def _ours(folder: Path, index: str) -> set[str]:
    try:
        listed = json.loads((folder / index).read_bytes())
        version, checksums = listed["lanefuse_package"], dict(listed["sha256"])
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return set()
    if version != FORMAT:
        raise FileExistsError(
            f"export: {folder / index} is from a newer lanefuse; upgrade, or choose another folder"
        )
    inside = (
        recorded
        for recorded in checksums
        if not Path(recorded).is_absolute() and ".." not in Path(recorded).parts
    )
    return {index, *(path for path in inside if _holds(folder / path, checksums[path]))}


def _holds(path: Path, checksum: str) -> bool:
    is_plain = path.is_file() and not path.is_symlink()
    return is_plain and _checksum(path.read_bytes()) == checksum


def _checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _replace(folder: Path, files: dict[str, bytes], stale: Iterable[str]) -> None:
    parents = {parent for path in files for parent in (folder / path).parents}
    with ExitStack() as made:
        for parent in sorted(parents):
            if not parent.is_dir():
                parent.mkdir()
                made.callback(parent.rmdir)
        with (
            tempfile.TemporaryDirectory(dir=folder, prefix=".generating-") as work,
            ExitStack() as moved,
        ):

            def move(source: Path, target: Path) -> None:
                source.rename(target)
                moved.callback(target.rename, source)

            for number, path in enumerate(files):
                Path(work, f"new{number}").write_bytes(files[path])
            for number, path in enumerate([*files, *stale]):
                if (folder / path).exists():
                    move(folder / path, Path(work, f"old{number}"))
                if path in files:
                    move(Path(work, f"new{number}"), folder / path)
            moved.pop_all()
        made.pop_all()
