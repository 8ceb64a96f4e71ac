"""PTX's virtual registers, which are typed and unlimited. ptxas maps them to real ones."""

from collections import Counter
from collections.abc import Iterator

from ...core import dtypes
from ...core.dtypes import DType
from ..simt.code import Value

# For each dtype: its type in an instruction, that in a declaration, and its registers' prefix.
_CLASSES = {
    dtypes.bool_: ("pred", "pred", "%p"),
    dtypes.float16: ("f16", "b16", "%h"),
    dtypes.int32: ("s32", "b32", "%r"),
    dtypes.int64: ("s64", "b64", "%rd"),
    dtypes.uint32: ("u32", "b32", "%u"),
    dtypes.uint64: ("u64", "b64", "%ud"),
    dtypes.float32: ("f32", "f32", "%f"),
    dtypes.float64: ("f64", "f64", "%fd"),
}
TYPES = {dtype: names[0] for dtype, names in _CLASSES.items()}


class Registers:
    def __init__(self) -> None:
        self._used: Counter[DType] = Counter()

    def new(self, dtype: DType) -> Value:
        self._used[dtype] += 1
        return Value(f"{_CLASSES[dtype][2]}{self._used[dtype] - 1}", dtype)

    def declarations(self) -> Iterator[str]:
        for dtype, (_, declared, prefix) in _CLASSES.items():
            if self._used[dtype]:
                yield f".reg .{declared} {prefix}<{self._used[dtype]}>;"
