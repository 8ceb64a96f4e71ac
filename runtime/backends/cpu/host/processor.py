"""The processor's own instructions, and a thread's floating-point modes.

The modes say how it rounds and whether it flushes subnormals. Any library may change them, and
a new thread inherits them. Reading them is cheap, and writing them is not. 0 is the default.
"""

from ...host_dsl.language import Words, extern, store_release

modes_have_differed = extern()


# x86_64.ll and aarch64.ll define these four.


def read_modes() -> Words: ...
def write_modes(modes: int) -> None: ...
def relax() -> None:
    """Tells the core that this thread is spinning."""


def store_fence() -> None:
    """Orders the stores that bypass the caches, which nothing else does."""


def set_default_modes() -> Words:
    """Returns the modes that it found."""
    modes = read_modes()
    if modes:
        store_release(modes_have_differed[0], 1)
        write_modes(0)
    return modes


def restore_modes(modes: int) -> None:
    if modes:
        write_modes(modes)
