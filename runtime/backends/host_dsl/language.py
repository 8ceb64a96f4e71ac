"""The host DSL's types, and what it has beside its operators."""

from typing import Annotated, Any, NamedTuple, TypeVar

F = TypeVar("F")
WORD_BYTES = 8

# An address. `address[n]` is the nth word there, and `address.name` is a struct's field.
Words = Any
# On a field, a parameter or a declared result, these say what C has in place of a word.
Int32 = Annotated[int, "int32_t"]
Double = Annotated[int, "double"]
# An operand such as `pool.joined` or `counters[n]`, which is passed by its address.
Place = Annotated[int, "pointer"]


class Variable(NamedTuple):
    """A global variable. Its name stands for its address."""

    struct: type | None
    length: int  # in words, or 0 if it is defined elsewhere


def fields_of(struct: type) -> dict[str, object]:
    """The type of each field of a ctypes structure or of an annotated class."""
    return dict(getattr(struct, "_fields_", ())) or {
        name: kind
        for base in reversed(struct.__mro__)
        for name, kind in getattr(base, "__annotations__", {}).items()
    }


def words_in(struct: type) -> int:
    return len(fields_of(struct))


def static(size: int | type) -> Words:
    """Defines a global of so many words or of a struct, zeroed, at the start of a cache line."""
    if isinstance(size, int):
        return Variable(None, size)
    return Variable(size, words_in(size))


def extern(struct: type | None = None) -> Words:
    """Declares a global."""
    return Variable(struct, 0)


def words(size: int | type) -> Words:
    """Allocates so many words or a struct on the stack. For C, the size must be a constant."""


def noinline(function: F) -> F:
    return function


# Each renderer has these.


def float_add(a: Double, b: Double) -> Double: ...
def float_sub(a: Double, b: Double) -> Double: ...
def float_mul(a: Double, b: Double) -> Double: ...
def float_div(a: Double, b: Double) -> Double: ...
def float_power(a: Double, b: Double) -> Double: ...
def float_eq(a: Double, b: Double) -> bool: ...
def float_lt(a: Double, b: Double) -> bool: ...
def float_le(a: Double, b: Double) -> bool: ...
def float_of(whole: int) -> Double: ...


# Only C has this, since only a GPU takes a float32.


def single(number: Double) -> int:
    """The bits of the nearest float32."""


# Only LLVM has these. All but `store_release` are sequentially consistent.


def atomic_load(place: Place) -> Words: ...
def atomic_store(place: Place, word: int) -> None: ...
def store_release(place: Place, word: int) -> None: ...
def exchange(place: Place, word: int) -> Words: ...
def fetch_add(place: Place, amount: int) -> Words: ...
