"""Takes a random program through every way of running it, beside an oracle in plain NumPy.

Op by op, each statement is judged against NumPy's, in float64. Whatever fuses the same ops must
then give the same bits. A smooth program's gradients are judged against NumPy's complex step.
"""

import contextlib
import warnings

import lanefuse as lf

from ..rigs import require_module
from . import programs
from .subject import NotApplicable, Subject

# Each with the module of its `check_` function.
MODES = {
    **dict.fromkeys(
        ["trace", "fuse", "dynamic", "nested", "jit", "grad", "vjp", "second_order"],
        "modes",
    ),
    **dict.fromkeys(["autograd", "torch_compile"], "in_torch"),
    "export": "in_c",
}


def check_program(seed, modes, keeps_subnormals=True, **options):
    """Gives the modes that applied."""
    is_cpu, has_externals = lf.default_device() == "cpu", modes != ["export"]
    with warnings.catch_warnings(action="ignore"):
        program = programs.random_program(seed, is_cpu, has_externals)
        with contextlib.closing(Subject(program, keeps_subnormals)) as subject:
            return [mode for mode in modes if _check(subject, mode, options)]


def _check(subject, mode, options):
    module = require_module(f"{__name__}.{MODES[mode]}")
    try:
        getattr(module, f"check_{mode}")(subject, **options)
    except NotApplicable:
        return False
    except Exception as error:
        error.add_note(f"{mode}, on {subject.calls[0]}:\n{subject.program.text}")
        raise
    return True
