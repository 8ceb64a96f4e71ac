"""A program, or its gradient, exported and called from C under AddressSanitizer."""

import contextlib
import functools
import random
import tempfile
from pathlib import Path
from unittest import mock

import numpy as np

import lanefuse as lf
from lanefuse.runtime.frontends.export import specialisations

from ..packages.package import BACKENDS, Package, Refused
from .reference import FLOATS
from .subject import NotApplicable

# With all the specialisations that a package may have, one export can take a minute.
EXPORTED = 4


def check_export(subject, backend=BACKENDS["cpu"]):
    if subject.program.is_external:
        raise NotApplicable
    draw = random.Random(subject.calls[0].seed)
    is_gradient, is_dynamic = draw.random() < 0.5, draw.random() < 0.4
    function = lf.grad(subject.loss, FLOATS) if is_gradient else subject.function
    fused = lf.fuse(function, dynamic=is_dynamic)
    calls = [call._replace(overlaps=False) for call in subject.shapes]
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.object(specialisations, "MAX_SPECIALISATIONS", EXPORTED),
        Package(Path(folder), fused, calls[0].arguments(), backend) as package,
    ):
        for at, call in enumerate(calls if is_dynamic else calls[:1]):
            check = functools.partial(
                package.check, has_allocator=1, is_at_end=at % 2 == 0
            )
            # A package may refuse any sizes but its example's.
            with contextlib.suppress(Refused) if at else contextlib.nullcontext():
                check(*call.arguments())
                check(*call.arguments(np.asfortranarray))
                (subject.check_gradients if is_gradient else subject.check_bits)(
                    fused, [call]
                )
        if subject.is_on_cpu and subject.calls[0].overlaps:
            try:
                package.check(*subject.calls[0].arguments())
            except Refused as refusal:
                assert "is written, and overlaps" in str(refusal)
                assert subject.program.writes_arguments and not is_gradient
