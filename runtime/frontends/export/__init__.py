"""Kernel packages: fused functions as libraries that C can call.

A package cannot trace or plan again, so all that a call may need is found beforehand:

1. `variables` finds which sizes of the arguments vary, and which must be equal.
2. `specialisations` traces and plans the function in those, once for each branch that it takes.
3. `variants` asks the backend how it would launch each step of those plans.
4. `plans` and `functions` write that down, in the host DSL.

A call runs the first specialisation whose guards hold, and fails if there is none. Each step of
that runs the first of its ISA level's launch variants whose guards hold, and one always does.
"""

import importlib
from pathlib import Path


def export(*arguments: object) -> list[Path]:
    """Exports a fused function. Most programs never do, and so never load what does."""
    return [*importlib.import_module(f"{__name__}.packages").export_fused(*arguments)]
