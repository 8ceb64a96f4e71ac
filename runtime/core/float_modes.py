"""Keeps a thread's floating-point modes out of lanefuse's results.

Any library may make a thread flush subnormals or round another way. Kernels guard themselves
(cpu/host/processor.py). This guards what Python and NumPy compute: constants, which caches keep,
and steps that are no kernel.
"""

import ctypes
import sys
from contextlib import AbstractContextManager, nullcontext

from . import system

# Whether any thread has been found in other modes than the default. Native code sets it too.
modes_have_differed = ctypes.c_int64()

_UNCHANGED = nullcontext()
# They are variables, so that the compiler leaves the arithmetic on them to each call.
_SUBNORMAL, _MOST_OF_AN_ULP = 5e-324, 0.75 * sys.float_info.epsilon


def default_float_modes() -> AbstractContextManager[None]:
    """A context in which this thread rounds to nearest and keeps subnormals."""
    keeps_subnormals = _SUBNORMAL + _SUBNORMAL > 0.0
    rounds_to_nearest = 1.0 + _MOST_OF_AN_ULP > 1.0 and -1.0 - _MOST_OF_AN_ULP < -1.0
    if keeps_subnormals and rounds_to_nearest:
        return _UNCHANGED
    modes_have_differed.value = True
    return system.default_float_environment()
