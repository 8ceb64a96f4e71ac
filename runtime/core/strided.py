"""A tensor's fields. The CPU's extension reads and makes these in native code."""


class Strided:
    # Native code leaves `_origin` unset.
    __slots__ = ("__weakref__", "_capacity", "_layout", "_memory", "_offset", "_origin")
