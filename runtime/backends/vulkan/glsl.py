"""Renders kernels in GLSL.

Operands are reached by address, so no limit on bindings or on their range applies.
"""

from collections.abc import Iterator, Sequence

from ...core.dtypes import DType, float32, int32, int64, uint32, uint64
from ...planner.dialect import Dialect
from ..simt.clike import CLike
from ..simt.code import WORD_BYTES, Address, Value
from ..simt.record import MAX_WORDS
from .capabilities import Capabilities

# SPIR-V's numbers for a capability and its execution mode.
_FLOAT_MODES = {
    "keeps_subnormals": (4464, 4459),
    "keeps_special_values": (4466, 4461),
    "rounds_to_even": (4467, 4462),
}
_LOCATE = """\
// An address from its low half, which is less than 2 GiB away from the base.
uvec2 locate(uvec2 base, int low) {
  int offset = low - int(base.x);
  uint carry = uint(uint(low) < base.x);
  return uvec2(low, base.y + carry + uint(offset >> 31));
}"""


class Glsl(CLike):
    types = CLike.types | {int64: "int64_t", uint64: "uint64_t"}
    access_types = {1: "uint8_t", 2: "uint16_t", 4: "uint", 8: "uvec2", 16: "uvec4"}
    float_to_bits = "floatBitsToInt({})"
    bits_to_float = "intBitsToFloat({})"

    def __init__(
        self, dialect: Dialect, capabilities: Capabilities, shuffles: bool
    ) -> None:
        super().__init__(dialect)
        # A kernel that shuffles must be launched in full subgroups.
        self._capabilities, self._shuffles = capabilities, shuffles
        self.index = int64 if capabilities.int64 else int32
        self._access_sizes: set[int] = set()

    def text(self, record_words: int, max_threads: int) -> str:
        shared = [f"shared int exchange[{self.shared_words}];"]
        lines = [
            "#version 460",
            *(f"#extension GL_{name} : require" for name in self._extensions()),
            *(
                f"spirv_execution_mode(capabilities = [{capability}], {mode}, 32);  // {name}"
                for name, (capability, mode) in _FLOAT_MODES.items()
                if getattr(self._capabilities, name)
            ),
            f"layout(local_size_x = {max_threads}) in;",
            f"layout(binding = 0) uniform Record {{ uvec4 record[{MAX_WORDS // 2}]; }};",
            *(
                f"layout(buffer_reference, buffer_reference_align = {size}) "
                f"buffer Bytes{size} {{ {self.access_types[size]} value; }};"
                for size in sorted(self._access_sizes)
            ),
            *(shared if self.shared_words else []),
            # For each read of a `const` array, glslang would make a copy.
            *(f"int {x}[{n}] = {{{words}}};" for x, n, words in self.tables()),
            *([] if self._capabilities.int64 else [_LOCATE]),
            "",
            "void main() {",
            "  // A zero that no driver can see through.",
            "  int zero = int(gl_NumWorkGroups.z) - 1;",
            self.body,
            "}\n",
        ]
        return "\n".join(lines)

    def qualified(self, declaration: str) -> str:
        is_float = declaration.startswith(("float", "double", "vec", "dvec"))
        return f"precise {declaration}" if is_float else declaration

    def constant(self, dtype: DType, bits: int) -> Value:
        if dtype is float32 and not bits & 0x7FFFFFFF:
            # Drivers take a product with a literal zero for zero, even if it is NaN.
            hidden = self.binary("or", Value("zero", int32), bits)
            return self.reinterpret(hidden, dtype)
        return super().constant(dtype, bits)

    def cast(self, value: Value, dtype: DType) -> Value:
        if (value.dtype, dtype) == (int32, int64):
            # Mesa 22 loses the sign if it sees a widened int compared with a constant.
            return self.value(int64, f"int64_t({value.name}) | zero")
        return super().cast(value, dtype)

    def multiply_high(self, a: Value, b: Value) -> Value:
        high, low = self.variable(uint32), self.variable(uint32)
        factors = f"uint({a.name}), uint({b.name})"
        self.line(f"umulExtended({factors}, {high.name}, {low.name});")
        return self.cast(high, int32)

    def pair(self, low: Value, high: Value) -> Value:
        return self.value(int64, f"packInt2x32(ivec2({low.name}, {high.name}))")

    def record_half(self, position: str, half: int) -> str:
        if position.isdigit():
            pair, odd = divmod(int(position), 2)
            return f"record[{pair}].{'xyzw'[2 * odd + half]}"
        pair_of = f"record[{position} >> 1]"
        even, odd_one = f"{pair_of}.{'xy'[half]}", f"{pair_of}.{'zw'[half]}"
        return f"({position} & 1) == 0 ? {even} : {odd_one}"

    def load(self, address: Address, nbytes: int) -> list[Value]:
        if nbytes >= WORD_BYTES:
            return self.words(self._place(address, nbytes), nbytes)
        if self._capabilities.narrow_storage:
            return self.words(f"uint({self._place(address, nbytes)})", nbytes)
        word, shift = self._word_around(address)
        return self.words(f"bitfieldExtract({word}, {shift}, {8 * nbytes})", nbytes)

    def store(self, address: Address, nbytes: int, words: Sequence[Value]) -> None:
        if nbytes >= WORD_BYTES or self._capabilities.narrow_storage:
            self.line(f"{self._place(address, nbytes)} = {self.vector(words, nbytes)};")
            return
        # The rest of the word belongs to other threads.
        word, shift = self._word_around(address)
        mask = f"{(1 << 8 * nbytes) - 1:#x}u"
        self.line(f"atomicAnd({word}, ~({mask} << {shift}));")
        self.line(f"atomicOr({word}, (uint({words[0].name}) & {mask}) << {shift});")

    def swap(self, address: Address, expected: Value, new: Value) -> Value:
        arguments = f"{self._place(address, WORD_BYTES)}, uint({expected.name}), uint({new.name})"
        seen = self.value(int32, f"int(atomicCompSwap({arguments}))")
        is_done = self.compare("eq", seen, expected)
        self.assign(expected, seen)
        return is_done

    def group(self) -> Value:
        number = "gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x"
        return self.value(int32, f"int({number})")

    def thread(self) -> Value:
        # Vulkan does not say which local invocations make up a subgroup, or in what order.
        by_subgroups = "gl_SubgroupID * gl_SubgroupSize + gl_SubgroupInvocationID"
        number = by_subgroups if self._shuffles else "gl_LocalInvocationID.x"
        return self.value(int32, f"int({number})")

    def shuffle(self, word: Value, distance: Value) -> Value:
        call = f"subgroupShuffleXor({word.name}, uint({distance.name}))"
        return self.value(int32, call)

    def barrier(self) -> None:
        self.line("barrier();")

    def _extensions(self) -> Iterator[str]:
        yield from ("EXT_buffer_reference", "EXT_spirv_intrinsics")
        wide = "EXT_shader_explicit_arithmetic_types_int64"
        yield wide if self._capabilities.int64 else "EXT_buffer_reference_uvec2"
        for size in sorted(self._access_sizes & {1, 2}):
            yield f"EXT_shader_{8 * size}bit_storage"
        if self._shuffles:
            yield from ("KHR_shader_subgroup_basic", "KHR_shader_subgroup_shuffle")

    def _place(self, address: Address, nbytes: int) -> str:
        operand, at, displacement = address
        self._access_sizes.add(nbytes)
        low = f"{at.name} + {displacement}" if displacement else at.name
        if self._capabilities.int64:
            return f"Bytes{nbytes}(uint64_t({low})).value"
        base = ", ".join(self.record_half(str(operand), half) for half in (0, 1))
        return f"Bytes{nbytes}(locate(uvec2({base}), {low})).value"

    def _word_around(self, address: Address) -> tuple[str, str]:
        """The word that holds a byte, and the byte's first bit in that."""
        at = self.add(address.at, address.displacement)
        word = Address(address.operand, self.binary("and", at, -WORD_BYTES))
        byte = self.binary("and", self.cast(at, int32), WORD_BYTES - 1)
        return self._place(word, WORD_BYTES), self.binary("shl", byte, 3).name
