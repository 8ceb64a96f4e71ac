"""Starts an error's message with the name of what the user called."""

# Many functions are made of these ops, which their callers never wrote.
_INTERNAL_PREFIXES = ("store: ", "cast: ")


class error_context:
    """Prefixes the errors of a block with a name. A class is cheaper than a generator."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: type[Exception] | None, error: object, _: object) -> None:
        if kind in (TypeError, ValueError, OverflowError):
            message = str(error)
            for prefix in (*_INTERNAL_PREFIXES, f"{self._name}: "):
                message = message.removeprefix(prefix)
            raise kind(f"{self._name}: {message}") from None
