"""Opens GGUF files. The `gguf` package takes seconds over a model's vocabulary."""

import mmap
import os
import struct
from pathlib import Path
from typing import Any

import numpy as np

from ...arrays.tensor import Tensor
from ...backends import devices
from ...core import dtypes
from ...core.dtypes import DType
from ...core.errors import error_context
from ...core.layout import MAX_RANK, contiguous

MAGIC, VERSIONS = b"GGUF", (2, 3)
USUAL_ALIGNMENT = 32
MAX_NESTING = 8

# The numbers that the format gives to the types of metadata, and of tensors.
_STRING, _ARRAY = 8, 9
_NUMBERS = dict(enumerate("BbHhIif?")) | dict(enumerate("Qqd", 10))
_ELEMENTS = {
    **{0: dtypes.float32, 1: dtypes.float16, 28: dtypes.float64, 30: dtypes.bfloat16},
    **{24: dtypes.int8, 25: dtypes.int16, 26: dtypes.int32, 27: dtypes.int64},
}
# These types are only named, in an error.
_OTHERS = {
    19: "iq1_s",
    29: "iq1_m",
    34: "tq1_0",
    35: "tq2_0",
    40: "nvfp4",
    41: "q1_0",
}
_LENGTH = struct.Struct("<Q")
_SPLIT_KEYS = "split.no", "split.count", "split.tensors.count"


def load_gguf(
    path: str | os.PathLike[str], device: str | None = None
) -> tuple[dict[str, Tensor], dict[str, Any]]:
    """A model's tensors and its metadata, by name. Shapes are in NumPy's order.

    A model that is split over several files is opened by its first. On the CPU the tensors
    are read-only views of the mapped files, which must not change while they live. Any other
    device gets copies.
    """
    device = devices.resolve(device)
    tensors, metadata = _read(Path(path))
    if metadata.get("split.count", 1) not in (0, 1):
        with error_context(os.fspath(path)):
            tensors = _with_later_parts(Path(path), tensors, metadata)
    return {name: tensor.to(device) for name, tensor in tensors.items()}, metadata


def _read(path: Path) -> tuple[dict[str, Tensor], dict[str, Any]]:
    with path.open("rb") as file, error_context(os.fspath(path)):
        if file.read(len(MAGIC)) != MAGIC:
            raise ValueError("this is no GGUF file, as it does not start with GGUF")
        return _Parser(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)).contents()


def _with_later_parts(
    first: Path, tensors: dict[str, Tensor], metadata: dict[str, Any]
) -> dict[str, Tensor]:
    """All the tensors of a model that is split into NAME-00001-of-00003.gguf, and so on."""
    place: list[Any] = [*map(metadata.get, _SPLIT_KEYS)]
    number, count, total = place
    if not all(isinstance(part, int) for part in place):
        raise ValueError(f"it is damaged: {', '.join(_SPLIT_KEYS)} are {place}")
    ending = f"-{{:05}}-of-{count:05}.gguf".format
    if number:
        raise ValueError(
            f"it is part {number + 1} of a model split in {count}; open the first, *{ending(1)}"
        )
    if not first.name.endswith(ending(1)):
        raise ValueError(
            f"it is part 1 of a model split in {count}, and the others can be found only if "
            f"its name ends in {ending(1)}"
        )
    for number in range(1, count):
        path = first.with_name(first.name.removesuffix(ending(1)) + ending(number + 1))
        if not path.exists():
            raise FileNotFoundError(
                f"{path}, part {number + 1} of a split model, is missing"
            )
        more, own = _read(path)
        for key, expected in zip(_SPLIT_KEYS, (number, count, total), strict=True):
            if own.get(key) != expected:
                raise ValueError(
                    f"{path.name} does not belong to it: its {key} is {own.get(key)}, and not {expected}"
                )
        if twice := tensors.keys() & more.keys():
            raise ValueError(f"{path.name} has the tensor {min(twice)!r} again")
        tensors = tensors | more
    if len(tensors) != total:
        raise ValueError(
            f"its {count} parts have {len(tensors)} tensors, and not {total}"
        )
    return tensors


class _Parser:
    def __init__(self, data: mmap.mmap) -> None:
        self._data, self._at = data, len(MAGIC)

    def contents(self) -> tuple[dict[str, Tensor], dict[str, Any]]:
        if (version := self._number("I")) not in VERSIONS:
            if int.from_bytes(version.to_bytes(4), "little") in VERSIONS:
                raise ValueError(
                    "it is big-endian, and only little-endian files can be read"
                )
            raise ValueError(
                f"it has GGUF version {version}, and only 2 and 3 can be read"
            )
        tensor_count, key_count = self._count("tensors", 24), self._count("keys", 13)
        metadata: dict[str, Any] = {}
        for _ in range(key_count):
            key = self._new_name(metadata)
            metadata[key] = self._values(self._number("I"), 1)[0]
        entries: dict[str, Any] = {}
        for _ in range(tensor_count):
            name = self._new_name(entries)
            if (rank := self._number("I")) > MAX_RANK:
                raise ValueError(f"the tensor {name!r} has {rank:,} axes")
            shape = tuple(self._numbers("Q", rank)[::-1])
            entries[name] = shape, _dtype(name, self._number("I")), self._number("Q")

        alignment = metadata.get("general.alignment", USUAL_ALIGNMENT)
        if type(alignment) is not int or alignment <= 0 or alignment & alignment - 1:
            raise ValueError(f"its alignment, {alignment!r}, is no power of two")
        self._at += -self._at % alignment
        tensors = {name: self._tensor(name, *entry) for name, entry in entries.items()}
        return tensors, metadata

    def _tensor(
        self, name: str, shape: tuple[int, ...], dtype: DType, offset: int
    ) -> Tensor:
        try:
            layout = contiguous(shape, dtype, devices.CPU)
        except (ValueError, MemoryError) as error:
            raise ValueError(f"in the tensor {name!r}, {error}") from None
        start = self._at + offset if layout.nbytes else 0
        self._require(start + layout.nbytes, f"the tensor {name!r}")
        array = np.ndarray(layout.as_elements().shape, dtype.numpy, self._data, start)
        return Tensor(array, layout)

    def _values(self, kind: int, count: int, depth: int = 0) -> list[Any]:
        if kind in _NUMBERS:
            return self._numbers(_NUMBERS[kind], count)
        if kind == _STRING:
            return self._strings(count)
        if kind != _ARRAY or depth == MAX_NESTING:
            raise ValueError(
                f"it is damaged: before byte {self._at:,}, a value has type {kind}"
            )
        return [
            self._values(self._number("I"), self._count("values", 1), depth + 1)
            for _ in range(count)
        ]

    def _new_name(self, taken: dict[str, Any]) -> str:
        if (name := self._strings(1)[0]) in taken:
            raise ValueError(f"it has {name!r} twice")
        return name

    def _strings(self, count: int) -> list[str]:
        """So many strings. A vocabulary has some 100,000, so this loop calls no method of ours."""
        data, at, strings = self._data, self._at, []
        end, unpack = len(data), _LENGTH.unpack_from
        for _ in range(count):
            start = at + 8
            if (at := start + (unpack(data, at)[0] if start <= end else 0)) > end:
                self._require(at, "its header")
            # A token may be part of a character.
            strings.append(data[start:at].decode("utf-8", "surrogateescape"))
        self._at = at
        return strings

    def _count(self, things: str, least_bytes: int) -> int:
        count: int = self._number("Q")
        self._require(self._at + count * least_bytes, f"a list of {count:,} {things}")
        return count

    def _number(self, code: str) -> Any:
        return self._numbers(code, 1)[0]

    def _numbers(self, code: str, count: int) -> list[Any]:
        start, self._at = self._at, self._at + count * struct.calcsize(code)
        self._require(self._at, "its header")
        return [*struct.unpack_from(f"<{count}{code}", self._data, start)]

    def _require(self, end: int, what: str) -> None:
        if end > len(self._data):
            raise ValueError(
                f"it is cut short or damaged: {what} reaches byte {end:,}, of {len(self._data):,}"
            )


def _dtype(tensor: str, number: int) -> DType:
    if dtype := _ELEMENTS.get(number) or dtypes.BY_GGUF_NUMBER.get(number):
        return dtype
    name = f", {_OTHERS[number]}" if number in _OTHERS else ""
    raise ValueError(
        f"the tensor {tensor!r} has type {number}{name}, which lanefuse lacks; "
        f"import a package whose block spec says 'gguf: {number}'"
    )
