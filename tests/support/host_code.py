"""Structs and declarations for tests of the host DSL."""

from lanefuse.runtime.backends.host_dsl.language import Int32, static


class Pair:
    first: int
    second: int


class Triple(Pair):
    third: int


class Halves:
    second: Int32 = 4


totals = static(Triple)


def strcmp(a: int, b: int) -> Int32: ...


def twice(number):
    return 2 * number
