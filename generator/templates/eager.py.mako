"""Each op in NumPy: its fallback and, in float64, its oracle."""

# ruff: noqa: F401, UP034
import math
from typing import Any

import numpy as np

from ${"." if is_library else "lanefuse.generated"} import eager as lf
% for op in ops:
% for suffix, code in op.definition.functions.items():


def ${op.name}_${suffix}(${views.untyped_parameters(op.definition, suffix)}) -> Any:
    ${code}
% endfor
% endfor
