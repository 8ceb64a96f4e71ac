import pytest


def sweep(values, quick):
    """Parameters. Those that are not among the quick ones are marked as thorough."""
    return [
        pytest.param(it, marks=[pytest.mark.thorough] * (it not in quick))
        for it in values
    ]
