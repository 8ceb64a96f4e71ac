"""A package's weights: named arrays that go in a safetensors file beside it."""

import json
import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from ...backends.packaging.checksums import MASK, MIXER
from ...backends.packaging.contract import ALIGNMENT, WeightsFile

_KINDS = {
    "bfloat": "BF", "bool": "BOOL", "complex": "C", "float": "F", "int": "I", "uint": "U",
}  # fmt: skip
# The words that are summed at once, to bound the temporaries.
_BATCH = 1 << 20


class Weights:
    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        """The arrays are in C order."""
        # The format allows no gaps, so the sizes that keep the alignment come first.
        names = sorted(arrays, key=lambda x: -math.gcd(arrays[x].nbytes, ALIGNMENT))
        entries, end = dict[str, Any](), 0
        for name in names:
            array = arrays[name]
            start, end = end, end + array.nbytes
            entries[name] = {
                "dtype": _code(array.dtype),
                "shape": array.shape,
                "data_offsets": (start, end),
            }
        text = json.dumps(entries).encode()
        text += b" " * (-(8 + len(text)) % ALIGNMENT)
        header = len(text).to_bytes(8, "little") + text
        parts = (arrays[name].reshape(-1).view(np.uint8).data for name in names)
        self.bytes = b"".join([header, *parts])
        self.file = WeightsFile(len(self.bytes), _checksum(self.bytes))
        self._places = [
            (arrays[name], len(header) + entries[name]["data_offsets"][0])
            for name in names
        ]

    def offset_of(self, address: int) -> int | None:
        """Where an address is in the file, if it is in one of the arrays."""
        for array, start in self._places:
            if 0 <= (distance := address - array.ctypes.data) < array.nbytes:
                return int(start + distance)
        return None


def _code(dtype: np.dtype) -> str:
    """safetensors' name for a dtype, such as F32 or F8_E4M3."""
    kind = next(kind for kind in _KINDS if dtype.name.startswith(kind))
    return _KINDS[kind] + dtype.name.removeprefix(kind).removesuffix("fn").upper()


def _checksum(data: bytes) -> int:
    """What `checksums.checksum` gives, in which each word counts once for itself and each later one."""
    count, total = math.ceil(len(data) / 8), 0
    for first in range(0, count, _BATCH):
        part = data[8 * first : 8 * (first + _BATCH)]
        halves = np.frombuffer(part + bytes(-len(part) % 8), "<u4").astype(np.uint64)
        mixed = halves[::2] + halves[1::2] * MIXER
        counts = count - first - np.arange(len(mixed), dtype=np.uint64)
        total += int(mixed @ counts)
    return total & MASK
