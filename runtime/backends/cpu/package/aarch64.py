"""Finds the best ISA level that an AArch64 processor has, in the host DSL."""

from ...host_dsl.language import Words


def has_optional_dot_product() -> Words:
    """The system's module defines this."""


def best_isa_level(max_bits: int) -> int:
    return 1 if has_optional_dot_product() else 0
