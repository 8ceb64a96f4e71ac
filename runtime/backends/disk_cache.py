"""Compiled code, kept between processes. Any failure here only costs a compile.

An entry is named by a digest of all that went into it, and starts with a checksum. Each
of the shards keeps to its share of the size limit, so a write looks at only a few files.
"""

import hashlib
import os
import re
import stat
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from ..core import system

DEFAULT_MEGABYTES = 128
SHARDS = 64
# A file takes whole blocks of the disk.
BLOCK_BYTES = 4096

_CHECKSUM_BYTES = hashlib.sha256().digest_size
_OURS = re.compile(r"[0-9a-f]{64}(\.\w+)?")


class _Tally(threading.local):
    hits = 0


tally = _Tally()


def folder() -> Path:
    base = os.environ.get("LANEFUSE_CACHE_DIR") or system.user_cache() / "lanefuse"
    return Path(os.path.expanduser(base), "kernels")


def limit_bytes() -> int:
    setting = os.environ.get("LANEFUSE_CACHE_MB", "").strip() or str(DEFAULT_MEGABYTES)
    if not setting.isdecimal():
        raise ValueError(f"LANEFUSE_CACHE_MB must be a whole number, not {setting!r}")
    return int(setting) << 20


def compiled(compiler: str, source: str, compile: Callable[[str], bytes]) -> bytes:
    """The source's entry, compiled now if it is new. `compiler` names all else that it depends on."""
    if not (limit := limit_bytes()):
        return compile(source)
    key = hashlib.sha256(f"{compiler}\0{source}".encode()).digest()
    root = folder()
    path = root / f"{key[0] % SHARDS:02x}" / key.hex()
    with suppress(OSError):
        if (code := _read(root, path, key)) is not None:
            tally.hits += 1
            return code
    code = compile(source)
    with suppress(OSError):
        _write(root, path, _checksum(key, code) + code, limit // SHARDS)
    return code


def entries() -> Iterator[Path]:
    return (path for path in folder().glob("??/*") if _OURS.fullmatch(path.name))


def _checksum(key: bytes, code: bytes) -> bytes:
    return hashlib.sha256(key + code).digest()


def _require_private(root: Path) -> None:
    """Raises unless only this user can write the folder, since what it holds is run."""
    status = root.lstat()
    if not (stat.S_ISDIR(status.st_mode) and system.is_ours(status, alone=True)):
        raise PermissionError(root)


def _read(root: Path, path: Path, key: bytes) -> bytes | None:
    _require_private(root)
    if not path.is_file():  # opening a pipe would wait for ever
        return None
    with open(path, "rb", buffering=0) as file:
        is_ours, data = system.is_ours(os.fstat(file.fileno())), file.read()
    code = data[_CHECKSUM_BYTES:]
    if not is_ours or data[:_CHECKSUM_BYTES] != _checksum(key, code):
        return None
    with suppress(OSError):
        os.utime(path)  # the least recently used go first
    return code


def _write(root: Path, path: Path, data: bytes, room: int) -> None:
    import tempfile  # slow to import, and a warm cache never needs it

    if len(data) > room:  # it would only push out the rest
        return
    root.mkdir(0o700, parents=True, exist_ok=True)
    _require_private(root)
    path.parent.mkdir(0o700, exist_ok=True)
    handle, temporary = tempfile.mkstemp(prefix=f"{path.name}.", dir=path.parent)
    try:
        with open(handle, "wb") as file:
            file.write(data)
        os.replace(temporary, path)
    except BaseException:
        Path(temporary).unlink(missing_ok=True)
        raise
    _shrink(path.parent, room)


def _shrink(shard: Path, room: int) -> None:
    found = []
    for entry in os.scandir(shard):
        with suppress(FileNotFoundError):  # another process is shrinking it too
            if _OURS.fullmatch(entry.name):
                found.append((entry.stat().st_mtime, entry.stat().st_size, entry.path))
    for _, size, path in sorted(found, reverse=True):
        room -= size + -size % BLOCK_BYTES
        if room < 0:
            Path(path).unlink(missing_ok=True)
