"""The oldest torch whose compilers lanefuse works with."""

import torch

# `make test-on-oldest-torch` runs the tests on it.
MINIMUM = "2.8"


def check() -> None:
    if torch.__version__ < MINIMUM:  # which compares as a version
        raise RuntimeError(
            f"lanefuse needs torch {MINIMUM} or later in torch.compile and torch.export, "
            f"and this is torch {torch.__version__}"
        )
