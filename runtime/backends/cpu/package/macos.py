"""What a package asks of macOS, in the host DSL."""

from ...host_dsl.language import Words
from ..host.libc import sysconf

SC_NPROCESSORS_ONLN = 58


def count_cores() -> Words:
    return sysconf(SC_NPROCESSORS_ONLN)


def cache_size() -> int:
    return 0


def ask_for_huge_pages(address: int, nbytes: int) -> None:
    return


def saves_avx512_lazily() -> int:
    """macOS saves those registers only once a thread has used them."""
    return True


def has_optional_dot_product() -> int:
    """Every Mac has it, so it is part of the first ISA level."""
    return False
