"""Declares what each backend's host code defines for a package's checks and launches."""

from ..host_dsl.language import Words


def is_its_device(host: Words, device: int) -> Words:
    """Whether the host can reach the memory of a DLDevice."""


def locate(host: Words, data: int, offset: int) -> Words:
    """The address of a DLTensor's first element."""


def weights(host: Words) -> Words:
    """The address of the file of weights, or 0 until that is loaded."""


def constants(host: Words) -> Words: ...
def fault_flag(host: Words) -> Words: ...
def obtain(host: Words, nbytes: int) -> Words:
    """Returns an aligned address, or 0. A call obtains memory at most once."""


def give_back(host: Words) -> None: ...
def launch(host: Words, kernel: int, packed: Words) -> Words:
    """Returns 0, or a Failure."""
