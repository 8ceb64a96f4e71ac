"""Python's rules for attributes, with each step that runs Python made through the hooks."""

from collections.abc import Callable
from types import FunctionType, MethodType, ModuleType
from typing import Any

from . import purity
from .following import MISSING, in_class, native_method
from .outside import Outside


class Lookups:
    def __init__(self, outside: Outside, call: Callable[..., object]) -> None:
        self._outside, self._call = outside, call

    def special(self, owner: object, name: str) -> object:
        """The method of its class, if that is Python that is to be followed. Else None."""
        if purity.is_followed(method := in_class(type(owner), name)):
            return self._of_class(type(owner), name, method)
        return None

    def get(self, owner: object, name: str) -> object:
        if type(owner) is super:
            return self._inherited(owner, name)
        try:
            if method := self.special(owner, "__getattribute__"):
                return self._call(method, owner, name)
            return self.get_plainly(owner, name)
        except AttributeError:
            if (method := in_class(type(owner), "__getattr__")) is MISSING:
                raise
        return self._call(
            self._of_class(type(owner), "__getattr__", method), owner, name
        )

    def get_plainly(self, owner: object, name: str) -> object:
        """As `object.__getattribute__` does."""
        outside, kind = self._outside, type(owner)
        found = (
            MISSING if isinstance(owner, type | ModuleType) else in_class(kind, name)
        )
        is_own = found is not MISSING and not _is_data(found) and _holds(owner, name)
        if not is_own and _is_computed(found):
            if not _is_data(found):
                outside.lacks_own(owner, name)
            return self._bound(self._of_class(kind, name, found), owner, kind)
        try:
            value = native_method(kind, "__getattribute__")(owner, name)
        except AttributeError:
            outside.lacks(owner, name)
            raise
        if owner in outside.guards or found is MISSING or is_own or _is_data(found):
            return outside.attribute(owner, name, value)
        # The call made the object, but not its class.
        return self._bound(self._of_class(kind, name, found), owner, kind)

    def set(self, owner: object, name: str, value: object) -> None:
        """With MISSING, it is deleted."""
        given = () if value is MISSING else (value,)
        if method := self.special(owner, "__setattr__" if given else "__delattr__"):
            self._call(method, owner, name, *given)
        else:
            self.set_plainly(owner, name, value)

    def set_plainly(self, owner: object, name: str, value: object) -> None:
        given = () if value is MISSING else (value,)
        found = in_class(type(owner), name)
        if not (_is_data(found) and _is_computed(found)):
            self._outside.set_attribute(owner, name, value)
            return
        self._of_class(type(owner), name, found)
        method = "__set__" if given else "__delete__"
        if not isinstance(found, property):
            self._call(self.get(found, method), owner, *given)
        elif accessor := self._outside.part(found, "fset" if given else "fdel"):
            self._call(accessor, owner, *given)
        else:
            getattr(found, method)(owner, *given)  # which raises

    def _inherited(self, parent: Any, name: str) -> object:
        bases = parent.__self_class__.__mro__
        for base in bases[bases.index(parent.__thisclass__) + 1 :]:
            if name in vars(base):
                found = self._of_class(base, name, vars(base)[name])
                owner = (
                    None
                    if parent.__self__ is parent.__self_class__
                    else parent.__self__
                )
                return self._bound(found, owner, parent.__self_class__)
        return getattr(parent, name)

    def _of_class(self, kind: type, name: str, found: object) -> object:
        """Guards a class's attribute, as the class holds it."""
        return self._outside.member(kind, name, found)

    def _bound(self, found: Any, owner: object, kind: type) -> object:
        if isinstance(found, property) and found.fget and owner is not None:
            return self._call(self._outside.part(found, "fget"), owner)
        if isinstance(found, classmethod | staticmethod):
            function = self._outside.part(found, "__func__")
            return (
                MethodType(function, kind)
                if isinstance(found, classmethod)
                else function
            )
        if method := self.special(found, "__get__"):
            return self._call(method, found, owner, kind)
        return found.__get__(owner, kind) if hasattr(type(found), "__get__") else found


def _is_data(found: object) -> bool:
    return hasattr(type(found), "__set__") or hasattr(type(found), "__delete__")


def _is_computed(found: object) -> bool:
    if isinstance(found, property):
        return type(found.fget) is FunctionType
    return purity.is_followed(in_class(type(found), "__get__"))


def _holds(owner: object, name: str) -> bool:
    return type(owner).__dictoffset__ != 0 and name in object.__getattribute__(
        owner, "__dict__"
    )
