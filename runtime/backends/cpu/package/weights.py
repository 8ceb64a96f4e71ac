"""Maps a package's file of weights, in the host DSL."""

from ...host_dsl.language import Int32, Words, atomic_load, exchange, extern
from ...packaging.checksums import checksum
from ...packaging.contract import Failure

SEEK_END, PROT_READ, MAP_PRIVATE, MAP_FAILED = 2, 1, 2, -1

# library.py defines these. Packages share their statics, and each has its own weights.
mapping, read_mode = extern(), extern()


def fopen(path: Words, mode: Words) -> Words: ...
def fileno(file: Words) -> Int32: ...
def fclose(file: Words) -> Int32: ...
def lseek(descriptor: Int32, offset: int, whence: Int32) -> int: ...
def munmap(address: Words, nbytes: int) -> Int32: ...
def mmap(
    address: Words, nbytes: int, access: Int32, flags: Int32, file: Int32, offset: int
) -> Words: ...


def weights(host: Words) -> Words:
    return atomic_load(mapping[0])


def load_weights(path: Words, nbytes: int, expected: int) -> int:
    if not path:
        return Failure.NULL_POINTER
    file = fopen(path, read_mode)
    if not file:
        return Failure.NO_WEIGHTS
    if lseek(fileno(file), 0, SEEK_END) != nbytes:
        fclose(file)
        return Failure.WRONG_WEIGHTS
    address = mmap(0, nbytes, PROT_READ, MAP_PRIVATE, fileno(file), 0)
    fclose(file)
    if address == MAP_FAILED:
        return Failure.NO_WEIGHTS
    is_right = checksum(address, nbytes) == expected
    # An earlier mapping has the same bytes, and a call may be reading it.
    if is_right and not weights(0):
        exchange(mapping[0], address)
    else:
        munmap(address, nbytes)
    return 0 if is_right else Failure.WRONG_WEIGHTS


def unload_weights(nbytes: int) -> None:
    address = exchange(mapping[0], 0)
    if address:
        munmap(address, nbytes)
