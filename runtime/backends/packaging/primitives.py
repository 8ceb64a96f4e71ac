"""What the word language has beside its operators. Nothing here is called from Python."""

from typing import Any

# A word that is an address. `it[n]` is the nth word there, and `it.name` a class's field.
Words = Any


def words(count: int) -> Words:
    """So many, which must be a constant, until the function returns."""


# Each spelling's prelude defines these. A float is the bits of a double.


def float_add(a: int, b: int) -> Words: ...
def float_sub(a: int, b: int) -> Words: ...
def float_mul(a: int, b: int) -> Words: ...
def float_div(a: int, b: int) -> Words: ...
def float_power(a: int, b: int) -> Words: ...
def float_eq(a: int, b: int) -> Words: ...
def float_lt(a: int, b: int) -> Words: ...
def float_le(a: int, b: int) -> Words: ...
def float_of(whole: int) -> Words: ...
def single(bits: int) -> Words:
    """The bits of the nearest float32."""


# Each backend's host defines these.


def is_its_device(host: Words, device: int) -> Words:
    """Of a DLDevice."""


def locate(host: Words, data: int, offset: int) -> Words:
    """The address of a DLTensor's first element."""


def constants(host: Words) -> Words: ...
def fault_flag(host: Words) -> Words: ...
def obtain(host: Words, nbytes: int) -> Words:
    """An aligned address, or 0. A call obtains memory at most once."""


def give_back(host: Words) -> None: ...
def launch(host: Words, kernel: int, packed: Words) -> Words:
    """0, or a Failure."""
