"""Changes this thread's floating-point modes, as some libraries do, through glibc's fenv_t."""

import ctypes
import platform
from contextlib import contextmanager

import pytest

# The word of a fenv_t that holds MXCSR or FPCR, its bits that are modes, and some of those.
_IS_X86 = platform.machine() == "x86_64"
_WORD, _MASK = (7, 0xFFC0) if _IS_X86 else (0, 0xFFFFFFFF)
MODES = (
    {"flush": 0x8000, "subnormals are zero": 0x40, "down": 0x2000, "up": 0x4000}
    if _IS_X86
    else {"flush": 1 << 24, "down": 2 << 22, "up": 1 << 22}
)
needs_glibc = pytest.mark.skipif(
    platform.libc_ver()[0] != "glibc", reason="knows only glibc's fenv_t"
)


def _environment():
    ctypes.CDLL(None).fegetenv(words := (ctypes.c_uint32 * 8)())
    return words


@contextmanager
def float_mode(name):
    """It also checks that the block leaves the mode as it was."""
    usual, changed = _environment(), _environment()
    changed[_WORD] |= MODES[name]
    ctypes.CDLL(None).fesetenv(changed)
    try:
        yield
        assert _environment()[_WORD] & _MASK == changed[_WORD] & _MASK
    finally:
        ctypes.CDLL(None).fesetenv(usual)
