"""A static library of one object, with the index of symbols that its system's linker wants."""

import itertools
import struct
from collections.abc import Sequence

_MAGIC = b"!<arch>\n"
_HEADER_BYTES = 60


def gnu_archive(code: bytes, symbols: Sequence[str]) -> bytes:
    names = _padded(b"".join(f"{symbol}\0".encode() for symbol in symbols), 2)
    place = len(_MAGIC) + _HEADER_BYTES + 4 * (1 + len(symbols)) + len(names)
    index = struct.pack(f">{1 + len(symbols)}I", len(symbols), *[place] * len(symbols))
    members = _member("/", index + names), _member("kernels.o/", _padded(code, 2))
    return _MAGIC + b"".join(members)


def bsd_archive(code: bytes, symbols: Sequence[str]) -> bytes:
    """Each member's name comes before its data, and is padded so that those are aligned."""
    names = [f"_{symbol}\0".encode() for symbol in symbols]
    text, name_bytes = _padded(b"".join(names), 8), 12
    place = len(_MAGIC) + _HEADER_BYTES + name_bytes + 8 * (1 + len(names)) + len(text)
    starts = itertools.accumulate(map(len, names[:-1]), initial=0)
    entries = b"".join(struct.pack("<2I", start, place) for start in starts)
    index = b"".join(struct.pack("<I", len(part)) + part for part in (entries, text))
    members = (b"__.SYMDEF", index), (b"kernels.o", _padded(code, 8))
    return _MAGIC + b"".join(
        _member(f"#1/{name_bytes}", name.ljust(name_bytes, b"\0") + data)
        for name, data in members
    )


def _member(name: str, data: bytes) -> bytes:
    """A member of an archive, with no date and no owner."""
    return f"{name:<16}{0:<12}{0:<6}{0:<6}{644:<8}{len(data):<10}`\n".encode() + data


def _padded(data: bytes, multiple: int) -> bytes:
    return data + bytes(-len(data) % multiple)
