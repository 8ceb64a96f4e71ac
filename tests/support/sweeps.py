import pytest


def sweep(values, quick):
    """Parameters. Those that are not among the quick ones are marked as thorough."""
    return [
        pytest.param(it, marks=[pytest.mark.thorough] * (it not in quick))
        for it in values
    ]


def sampled(cases, step=6):
    """Tuples of parameters. All but one in so many are marked as thorough."""
    return [
        pytest.param(*case, marks=[pytest.mark.thorough] * bool(at % step))
        for at, case in enumerate(cases)
    ]
