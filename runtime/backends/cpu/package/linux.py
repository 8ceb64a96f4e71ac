"""What a package asks of Linux, in the host DSL."""

from ...host_dsl.language import WORD_BYTES, Int32, Words, words
from ..host.libc import sysconf

SC_NPROCESSORS_ONLN, SC_LEVEL3_CACHE_SIZE = 84, 194
MADV_HUGEPAGE = 14
AT_HWCAP, HWCAP_ASIMDDP = 16, 1 << 20
CPU_SET_WORDS = 16


def sched_getaffinity(process: Int32, nbytes: int, mask: Words) -> Int32: ...
def madvise(address: int, nbytes: int, advice: Int32) -> Int32: ...
def getauxval(kind: int) -> int: ...


def count_cores() -> Words:
    mask = words(CPU_SET_WORDS)
    for index in range(CPU_SET_WORDS):
        mask[index] = 0
    if sched_getaffinity(0, CPU_SET_WORDS * WORD_BYTES, mask):
        return sysconf(SC_NPROCESSORS_ONLN)
    count = 0
    for core in range(CPU_SET_WORDS * 64):
        count += mask[core // 64] >> core % 64 & 1
    return count


def cache_size() -> Words:
    return sysconf(SC_LEVEL3_CACHE_SIZE)


def ask_for_huge_pages(address: int, nbytes: int) -> None:
    madvise(address, nbytes, MADV_HUGEPAGE)


def saves_avx512_lazily() -> int:
    return False


def has_optional_dot_product() -> int:
    return getauxval(AT_HWCAP) & HWCAP_ASIMDDP
