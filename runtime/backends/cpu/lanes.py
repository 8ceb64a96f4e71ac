"""The lane operations, in vector IR."""

from collections.abc import Callable, Sequence

from ...core.dtypes import DType, bfloat16, float16, float32, int32, int64
from ...core.narrow_floats import round_to_bfloat16
from ...ir.kernel import Call
from ...planner.dialect import Dialect
from ..lanes import LaneRenderer
from .ir import Value
from .short_nans import ShortNans
from .vectors import Vectors


class Lanes(LaneRenderer[Value]):
    def __init__(self, vectors: Vectors, dialect: Dialect) -> None:
        self._ir, self.vectors, self._dialect = vectors.ir, vectors, dialect
        self._short_nans = ShortNans()
        # For each bfloat16 made here, its bits before packing, which are its widened ones.
        self._unpacked: dict[Value, Value] = {}

    def constant(self, dtype: DType, bits: int) -> Value:
        constant = self.vectors.constant(dtype, bits)
        if dtype is float32:
            self._short_nans.add_constant(constant, bits)
        return constant

    def binary(self, opcode: str, a: Value, b: Value | int) -> Value:
        return self._ir.binary(opcode, a, b)

    def compare(self, predicate: str, a: Value, b: Value | int) -> Value:
        return self._ir.compare(predicate, a, b)

    def select(self, condition: Value, a: Value, b: Value | int) -> Value:
        return self._ir.select(condition, a, b)

    def reinterpret(self, value: Value, dtype: DType) -> Value:
        return self._cast("bitcast", value, dtype)

    def extend(self, narrow: Value) -> Value:
        return self._cast("zext", narrow, int32)

    def truncate(self, bits: Value, dtype: DType) -> Value:
        return self._cast("trunc", bits, dtype)

    def primitive(self, call: Call, args: Sequence[Value], dtype: DType) -> Value:
        ir, vectors = self._ir, self.vectors
        out = Value(vectors.type(dtype), ir.new_name())
        types = vectors.type(call.lane), vectors.integers(call.lane), vectors.of("i1")
        placeholders = dict(zip("FIB", types, strict=True))
        placeholders |= {"out": out.name, "N": str(vectors.width)}
        names = (arg.name for arg in args)
        ir.do(self._dialect.emit_lane_op(call, names, placeholders, ir.new_name))
        self._short_nans.add_result(out, call.op, args)
        return out

    def rarely(self, mask: Value, usual: Value, compute: Callable[[], Value]) -> Value:
        ir, occurs = self._ir, self.vectors.any(mask)
        return ir.replaced_if(occurs, usual, lambda: ir.select(mask, compute(), usual))

    def entry(self, table: bytes, index: Value) -> Value:
        distance = self.mul(self._cast("sext", index, int64), 4)
        return self.vectors.gather(int32, self._ir.table(table), None, 0, distance)

    def convert_plainly(self, value: Value, source: DType, target: DType) -> Value:
        grows, is_unsigned = target.block_bytes > source.block_bytes, source.is_unsigned
        opcode = {
            ("bool", "int"): "zext",
            ("bool", "float"): "uitofp",
            ("int", "int"): ("zext" if is_unsigned else "sext") if grows else "trunc",
            ("int", "float"): "uitofp" if is_unsigned else "sitofp",
            ("float", "int"): "fptoui" if target.is_unsigned else "fptosi",
            ("float", "float"): "fpext" if grows else "fptrunc",
        }[source.category, target.category]
        return self._cast(opcode, value, target)

    def convert(self, value: Value, source: DType, target: DType) -> Value:
        ir, features = self._ir, self._dialect.features
        if source is bfloat16:
            if bits := self._unpacked.get(value):
                wide = self.reinterpret(bits, target)
            else:
                wide = super().convert(value, source, target)
            self._short_nans.add(wide)
            return wide
        if target is bfloat16:
            # The processor's own instruction is no use: it flushes subnormals.
            bits = round_to_bfloat16(self, value, value in self._short_nans)
            packed = self.truncate(self.binary("lshr", bits, 16), target)
            self._unpacked[packed] = bits
            return packed
        half = self.vectors.of("half")
        if source is float16 and "float16" in features:
            return self._cast("fpext", ir.cast("bitcast", value, half), target)
        if target is float16 and "float16" in features:
            return self.reinterpret(ir.cast("fptrunc", value, half), target)
        # NEON saturates by itself. On x86 the intrinsic would go lane by lane.
        saturates = (source.category, target.category) == ("float", "int")
        if saturates and "aarch64" in features:
            opcode = "fptoui" if target.is_unsigned else "fptosi"
            type = self.vectors.type(target)
            return ir.value(type, f"call {type} @llvm.{opcode}.sat({value})")
        return super().convert(value, source, target)

    def _cast(self, opcode: str, value: Value, dtype: DType) -> Value:
        return self._ir.cast(opcode, value, self.vectors.type(dtype))
