"""What an ATen op is in lanefuse, for fused functions and for the backend alike.

Each translation takes ATen's arguments, and has eager torch's result and gradient. For arguments
that it does not know, it raises TypeError or gives None.
"""

from ..conversions import Translation
from . import arithmetic, layers, moving

_BY_NAME = moving.BY_NAME | arithmetic.BY_NAME | layers.BY_NAME


def translation_of(name: str) -> Translation | None:
    return _BY_NAME.get(name) or arithmetic.by_alias(name)
