"""All that a tensor holds. The CPU's extension reads and makes these in native code."""


class Strided:
    # Only a trace sets `_origin`.
    __slots__ = ("__weakref__", "_capacity", "_layout", "_memory", "_offset", "_origin")
