"""Refuses arrays whose class means more by an operation than their elements say."""

_LIBRARY_CLASSES = {("numpy", "ndarray"), ("cupy", "ndarray"), ("torch", "Tensor")}
_OPERATORS = "add sub mul truediv floordiv mod pow and or xor lshift rshift eq lt neg"
OPERATORS = {f"__{side}{name}__" for name in _OPERATORS.split() for side in ("", "r")}
UFUNCS = {"__array_ufunc__"}


def refuse_overriding(kind: type, methods: set[str]) -> None:
    overridden: set[str] = set()
    for base in kind.__mro__:
        if overridden and (base.__module__, base.__name__) in _LIBRARY_CLASSES:
            raise TypeError(
                f"a {kind.__name__} has its own {min(overridden)}, which would be "
                f"ignored; convert it to a plain {base.__module__}.{base.__name__}"
            )
        overridden |= vars(base).keys() & methods
