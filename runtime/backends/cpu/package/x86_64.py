"""Finds the best ISA level that an x86-64 processor has, in the host DSL."""

from ...host_dsl.language import Words, words

SSE2, AVX2, AVX2_VNNI, AVX512, AVX512_VNNI = range(5)
# Bits of cpuid's leaves 1 and 7, and of the state that the system saves.
FMA_OSXSAVE_AVX_F16C = 1 << 12 | 0b111 << 27
HAS_AVX2, HAS_AVX512 = 1 << 5, 0b11 << 16 | 0b11 << 30
HAS_AVX512_VNNI, HAS_AVX_VNNI = 1 << 11, 1 << 4
SAVES_AVX, SAVES_AVX512 = 0b110, 0b111 << 5


# x86_64.ll defines the first two, and the system's module the third.
def cpuid(leaf: int, subleaf: int, registers: Words) -> None: ...
def xgetbv() -> Words: ...
def saves_avx512_lazily() -> Words: ...


def best_isa_level(max_bits: int) -> int:
    registers = words(4)
    cpuid(0, 0, registers)
    last_leaf = registers[0]
    cpuid(1, 0, registers)
    if last_leaf < 7 or ~registers[2] & FMA_OSXSAVE_AVX_F16C or ~xgetbv() & SAVES_AVX:
        return SSE2
    cpuid(7, 0, registers)
    if not registers[1] & HAS_AVX2:
        return SSE2
    is_saved = saves_avx512_lazily() or not ~xgetbv() & SAVES_AVX512
    if max_bits > 256 and is_saved and not ~registers[1] & HAS_AVX512:
        return AVX512_VNNI if registers[2] & HAS_AVX512_VNNI else AVX512
    cpuid(7, 1, registers)
    return AVX2_VNNI if registers[0] & HAS_AVX_VNNI else AVX2
