"""Compares rendered files with a folder, and brings the folder up to date."""

import shutil
import tempfile
from pathlib import Path


def differences(folder: Path, files: dict[Path, str]) -> dict[Path, str]:
    """Each file that is "missing", "changed" or "orphaned"."""
    leaves = (path for path in folder.rglob("*") if not path.is_dir())
    relative = (path.relative_to(folder) for path in leaves)
    present = {path for path in relative if "__pycache__" not in path.parts}
    found = dict.fromkeys(present - files.keys(), "orphaned")
    for path, text in files.items():
        if path not in present:
            found[path] = "missing"
        elif (folder / path).read_bytes() != text.encode():
            found[path] = "changed"
    return dict(sorted(found.items()))


def write(folder: Path, files: dict[Path, str]) -> dict[Path, str]:
    """Replaces the folder whole or not at all, and returns what differed."""
    found = differences(folder, files)
    if not found:
        return found
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".generating-") as work:
        new, old = Path(work, "new"), Path(work, "old")
        for path, text in files.items():
            (new / path).parent.mkdir(parents=True, exist_ok=True)
            if path in found:
                (new / path).write_bytes(text.encode())
            else:
                shutil.copy2(folder / path, new / path)
        try:
            if folder.exists():
                folder.rename(old)
            new.rename(folder)
        except BaseException:
            if old.exists() and not folder.exists():
                old.rename(folder)
            raise
    return found


def update_page(path: Path, text: str, write: bool) -> dict[Path, str]:
    if path.exists() and path.read_text("utf-8", errors="replace") == text:
        return {}
    state = "changed" if path.exists() else "missing"
    if write:
        path.write_bytes(text.encode())
    return {path: state}
