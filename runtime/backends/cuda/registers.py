"""PTX's virtual registers. Each is typed and used once; ptxas maps them to real ones."""

from collections import Counter
from collections.abc import Iterator

from ...core.dtypes import (
    DType,
    bool_,
    float16,
    float32,
    float64,
    int32,
    int64,
    uint32,
    uint64,
)
from ..simt.code import Value

# For each dtype: its type in an instruction, that in a declaration, and its registers' prefix.
_CLASSES = {
    bool_: ("pred", "pred", "%p"),
    float16: ("f16", "b16", "%h"),
    int32: ("s32", "b32", "%r"),
    int64: ("s64", "b64", "%rd"),
    uint32: ("u32", "b32", "%u"),
    uint64: ("u64", "b64", "%ud"),
    float32: ("f32", "f32", "%f"),
    float64: ("f64", "f64", "%fd"),
}
TYPES = {dtype: names[0] for dtype, names in _CLASSES.items()}


class Registers:
    def __init__(self) -> None:
        self._used: Counter[DType] = Counter()
        self._temporaries = 0

    def new(self, dtype: DType) -> Value:
        self._used[dtype] += 1
        return Value(f"{_CLASSES[dtype][2]}{self._used[dtype] - 1}", dtype)

    def temporary(self) -> str:
        """A name for a register that a snippet declares for itself."""
        self._temporaries += 1
        return f"%t{self._temporaries}"

    def declarations(self) -> Iterator[str]:
        for dtype, (_, declared, prefix) in _CLASSES.items():
            if self._used[dtype]:
                yield f".reg .{declared} {prefix}<{self._used[dtype]}>;"
