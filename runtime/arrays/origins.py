"""What a traced value would be if its function ran unfused."""

from .pending import origin_in_trace

IMMUTABLE = "one of NumPy's scalars cannot be written; index with [...] for a 0-d array"


def is_numpys(value: object) -> bool:
    """Whether the value stands for one of NumPy's arrays or scalars."""
    origin = origin_in_trace(value)
    return origin is not None and origin.library.has_scalars


def is_numpys_array(value: object) -> bool:
    return is_numpys(value) and not is_scalar(value)


def is_scalar(value: object) -> bool:
    """Whether the value is a tensor that stands for one of NumPy's scalars."""
    origin = origin_in_trace(value)
    return origin is not None and origin.is_scalar


def is_number(value: object) -> bool:
    """Whether the value is one of Python's real numbers, or a tensor that stands for one."""
    origin = origin_in_trace(value)
    return origin.is_number if origin else value.__class__ in (bool, int, float)
