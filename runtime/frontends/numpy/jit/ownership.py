"""Tells memory that only this program's own statements can change from all other memory."""

from typing import Any

import numpy as np

from ....core.host import HostArray
from ....core.system import PrivatePages

# The second stands between a view from `as_strided` and its array.
_VIEWS = np.ndarray, type(np.lib.stride_tricks.as_strided(np.empty(0)).base)
_PRIVATE = bytes, bytearray, PrivatePages


def foreign_owner(array: HostArray) -> object:
    """What owns an array's memory if NumPy does not, such as a mapped file or a C library.

    Other code can change or unmap such memory without touching any array.
    """
    owner: Any = array
    while issubclass(type(owner), _VIEWS):
        if (base := owner.base) is None:
            return None if owner.flags.owndata else owner
        owner = base
    return None if type(owner) in _PRIVATE else owner
