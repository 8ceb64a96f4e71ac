"""The planner's elementary conversions, in vector IR."""

from ...core.dtypes import DType, bfloat16, bool_, float16, float32, int32
from ...core.narrow_floats import (
    NARROW_FLOATS,
    round_to_bfloat16,
    round_to_odd,
    saturate,
)
from .ir import Value
from .short_nans import ShortNans
from .vectors import Vectors


class Conversions:
    """Implements BitArithmetic, for the conversions that all backends share."""

    def __init__(self, vectors: Vectors) -> None:
        self._ir, self._vectors = vectors.ir, vectors
        self.constant = vectors.constant
        self.binary, self.select = vectors.ir.binary, vectors.ir.select
        self._has_float16 = "float16" in vectors.target.features
        self.short_nans = ShortNans()
        # For each bfloat16 made here, its bits before packing, which are its widened ones.
        self._unpacked: dict[Value, Value] = {}

    def compare(self, predicate: str, a: Value, b: Value | int) -> Value:
        family = "fcmp" if a.type.endswith(("float>", "double>")) else "icmp"
        return self._ir.compare(f"{family} {predicate}", a, b)

    def reinterpret(self, value: Value, dtype: DType) -> Value:
        return self._ir.cast("bitcast", value, self._vectors.type(dtype))

    def convert(
        self, value: Value, source: DType, target: DType, to_odd: bool = False
    ) -> Value:
        ir, type, half = self._ir, self._vectors.type(target), self._vectors.of("half")
        if to_odd:
            return round_to_odd(self, self.convert, value, source)
        if source is bfloat16:
            return self._from_bfloat16(value)
        if target is bfloat16:
            return self._to_bfloat16(value)
        if source is float16 and self._has_float16:
            return ir.cast("fpext", ir.cast("bitcast", value, half), type)
        if target is float16 and self._has_float16:
            return ir.cast("bitcast", ir.cast("fptrunc", value, half), type)
        if source in NARROW_FLOATS:
            return NARROW_FLOATS[source].widen(self, self._as_int32(value))
        if target in NARROW_FLOATS:
            return ir.cast("trunc", NARROW_FLOATS[target].narrow(self, value), type)
        if target is bool_:
            test = "une" if source.category == "float" else "ne"
            return self.compare(test, value, self.constant(source, 0))
        if (source.category, target.category) == ("float", "int"):
            opcode = "fptoui" if target.is_unsigned else "fptosi"
            # NEON saturates by itself. On x86 the intrinsic would go lane by lane.
            if "aarch64" in self._vectors.target.features:
                return ir.value(type, f"call {type} @llvm.{opcode}.sat({value})")
            return saturate(self, value, source, ir.cast(opcode, value, type), target)
        grows, is_unsigned = target.block_bytes > source.block_bytes, source.is_unsigned
        opcode = {
            ("bool", "int"): "zext",
            ("bool", "float"): "uitofp",
            ("int", "int"): ("zext" if is_unsigned else "sext") if grows else "trunc",
            ("int", "float"): "uitofp" if is_unsigned else "sitofp",
            ("float", "float"): "fpext" if grows else "fptrunc",
        }[source.category, target.category]
        return ir.cast(opcode, value, type)

    def _as_int32(self, code: Value) -> Value:
        return self._ir.cast("zext", code, self._vectors.type(int32))

    def _from_bfloat16(self, value: Value) -> Value:
        known = self._unpacked.get(value)
        bits = known or self.binary("shl", self._as_int32(value), 16)
        wide = self.reinterpret(bits, float32)
        self.short_nans.add(wide)
        return wide

    def _to_bfloat16(self, value: Value) -> Value:
        # The processor's own instruction is no use: it flushes subnormals.
        unpacked = round_to_bfloat16(self, value, value in self.short_nans)
        high = self.binary("lshr", unpacked, 16)
        packed = self._ir.cast("trunc", high, self._vectors.type(bfloat16))
        self._unpacked[packed] = unpacked
        return packed
