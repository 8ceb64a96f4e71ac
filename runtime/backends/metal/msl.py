"""Renders kernels in MSL. It keeps to plain C++, and a few functions of metal_stdlib."""

import re
from collections.abc import Sequence

from ...core.dtypes import bool_, int32, int64, uint64
from ...planner.dialect import Dialect
from ..simt.clike import CLike
from ..simt.code import ENTRY, WORD_BYTES, Address, Value

# A kernel has 31 buffer slots. Operands take the first, and then come any partial results.
RECORD_SLOT = 30
OFFSET_BITS = 46
# Not simd_sum, which leaves the order of summation to the GPU.
SHUFFLE = "simd_shuffle_xor"

# A thread's number. Metal does not say which positions make up a SIMD group.
_BY_POSITION = "thread_position_in_threadgroup"
_BY_SIMD_GROUPS = (
    "simdgroup_index_in_threadgroup * threads_per_simdgroup + thread_index_in_simdgroup"
)


class Msl(CLike):
    """An operand's word of the record is a slot, and an offset in the buffer bound there.

    MSL forbids one buffer at two slots, so operands that share one name the first's slot.
    """

    index = int64
    types = CLike.types | {int64: "long", uint64: "ulong"}
    access_types = {1: "uchar", 2: "ushort", 4: "uint", 8: "uint2", 16: "uint4"}
    float_to_bits = "as_type<int>({})"
    bits_to_float = "as_type<float>({})"

    def __init__(self, dialect: Dialect) -> None:
        super().__init__(dialect)
        self._operands: set[int] = set()

    def text(self, record_words: int, max_threads: int) -> str:
        member = _BY_SIMD_GROUPS if SHUFFLE in self.body else _BY_POSITION
        slots = range(max(self._operands) + 1)
        parameters = [
            *(f"device uchar* slot{slot} [[buffer({slot})]]" for slot in slots),
            f"constant uint* record [[buffer({RECORD_SLOT})]]",
            "uint group [[threadgroup_position_in_grid]]",
            *(f"uint {name} [[{name}]]" for name in re.findall(r"\w+", member)),
        ]
        shared = [f"  threadgroup int exchange[{self.shared_words}];"]
        lines = [
            "#include <metal_stdlib>",
            "#pragma METAL fp contract(off)",
            "using namespace metal;",
            *(f"constant int {x}[{n}] = {{{words}}};" for x, n, words in self.tables()),
            "",
            # So that the compiler leaves enough registers for a whole group.
            f"[[max_total_threads_per_threadgroup({max_threads})]]",
            f"kernel void {ENTRY}(",
            ",\n".join(f"    {parameter}" for parameter in parameters) + ") {",
            f"  uint member = {member};",
            *(shared if self.shared_words else []),
            *map(self._buffer, sorted(self._operands)),
            self.body,
            "}\n",
        ]
        return "\n".join(lines)

    def _buffer(self, operand: int) -> str:
        slot = f"{self.record_half(str(operand), 1)} >> {OFFSET_BITS - 32}"
        earlier = (f"{slot} == {other} ? slot{other} : " for other in range(operand))
        return f"  device uchar* buffer{operand} = {''.join(earlier)}slot{operand};"

    def base(self, operand: int) -> Value:
        return self.binary("and", super().base(operand), (1 << OFFSET_BITS) - 1)

    def multiply_high(self, a: Value, b: Value) -> Value:
        return self.value(int32, f"int(ulong(uint({a.name})) * uint({b.name}) >> 32)")

    def record_half(self, position: str, half: int) -> str:
        return f"record[2 * {position} + {half}]"

    def load(self, address: Address, nbytes: int) -> list[Value]:
        return self.words(self._place(address, nbytes), nbytes)

    def store(self, address: Address, nbytes: int, words: Sequence[Value]) -> None:
        self.line(f"{self._place(address, nbytes)} = {self.vector(words, nbytes)};")

    def swap(self, address: Address, expected: Value, new: Value) -> Value:
        place = f"(device atomic_int*)&{self._place(address, WORD_BYTES)}"
        orders = "memory_order_relaxed, memory_order_relaxed"
        arguments = f"{place}, &{expected.name}, {new.name}, {orders}"
        return self.value(bool_, f"atomic_compare_exchange_weak_explicit({arguments})")

    def group(self) -> Value:
        return self.value(int32, "int(group)")

    def thread(self) -> Value:
        return self.value(int32, "int(member)")

    def shuffle(self, word: Value, distance: Value) -> Value:
        return self.value(int32, f"{SHUFFLE}({word.name}, ushort({distance.name}))")

    def barrier(self) -> None:
        self.line("threadgroup_barrier(mem_flags::mem_threadgroup);")

    def _place(self, address: Address, nbytes: int) -> str:
        operand, at, displacement = address
        self._operands.add(operand)
        pointer = f"buffer{operand} + {at.name} + {displacement}"
        return f"*(device {self.access_types[nbytes]}*)({pointer})"
