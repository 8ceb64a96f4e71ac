"""Starts an error's message with the name of what the user called."""

# Many functions are made of these ops, which their callers never wrote.
_MEANS = ("store: ", "cast: ")


class error_context:
    """A context manager. As a class, it is cheaper than as a generator."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: type[Exception] | None, error: object, _: object) -> None:
        if kind in (TypeError, ValueError, OverflowError):
            message = str(error)
            for prefix in (*_MEANS, f"{self._name}: "):
                message = message.removeprefix(prefix)
            raise kind(f"{self._name}: {message}") from None
