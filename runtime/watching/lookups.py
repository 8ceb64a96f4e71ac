"""Python's rules for attributes, with each step that runs Python made through the hooks."""

from types import MethodType, ModuleType, WrapperDescriptorType
from typing import Any

from ..arrays.tensor import is_traced
from . import purity
from .following import MISSING, in_class, native_method
from .hooks import Hooks


def special(hooks: Hooks, owner: object, name: str) -> object:
    """A special method of the object's class, if it is Python that is followed. Else None."""
    method = in_class(type(owner), name)
    if not purity.is_followed(method):
        return None
    return hooks.outside.member(type(owner), name, method)


def get(hooks: Hooks, owner: object, name: str) -> object:
    if type(owner) is super:
        return _inherited(hooks, owner, name)
    try:
        if method := special(hooks, owner, "__getattribute__"):
            return hooks.call(method, owner, name)
        return get_plainly(hooks, owner, name)
    except AttributeError:
        if (method := in_class(type(owner), "__getattr__")) is MISSING:
            raise
    fallback = hooks.outside.member(type(owner), "__getattr__", method)
    return hooks.call(fallback, owner, name)


def get_plainly(hooks: Hooks, owner: object, name: str) -> object:
    """Gets an attribute as `object.__getattribute__` does."""
    outside, kind = hooks.outside, type(owner)
    found = MISSING if isinstance(owner, type | ModuleType) else in_class(kind, name)
    if _is_data(found):
        if _is_computed(found):
            return _bound(hooks, outside.member(kind, name, found), owner, kind)
    elif found is not MISSING and not _holds(owner, name):
        # The call may have made the object, deleted its attribute, or set the class's.
        is_changed = owner not in hooks.guards or outside.was_stored(owner, name)
        if is_changed or _is_computed(found):
            outside.lacks_own(owner, name)
            return _bound(hooks, outside.member(kind, name, found), owner, kind)
    try:
        value = native_method(kind, "__getattribute__")(owner, name)
    except AttributeError:
        outside.lacks(owner, name)
        raise
    value = outside.attribute(owner, name, value)
    if found is MISSING and (is_traced(value) or outside.was_stored(owner, name)):
        outside.member(kind, name, found)  # A new property would hide what was stored.
    return value


def assign(hooks: Hooks, owner: object, name: str, value: object) -> None:
    """Sets an attribute, or with MISSING deletes it."""
    values = () if value is MISSING else (value,)
    kind, usual = type(owner), "__setattr__" if values else "__delattr__"
    method = in_class(kind, usual)
    if type(method) is WrapperDescriptorType and method.__name__ == usual:
        assign_plainly(hooks, owner, name, value)
    else:
        hooks.call(hooks.outside.member(kind, usual, method), owner, name, *values)


def assign_plainly(
    hooks: Hooks, owner: object, name: str, value: object = MISSING
) -> None:
    """Sets or deletes an attribute as `object`'s own methods do."""
    found = in_class(type(owner), name)
    if not (_is_data(found) and _is_computed(found)):
        if found is MISSING and owner in hooks.guards:  # it may gain a property
            hooks.outside.member(type(owner), name, found)
        hooks.outside.set_attribute(owner, name, value)
        return
    hooks.outside.member(type(owner), name, found)
    values = () if value is MISSING else (value,)
    method = "__set__" if values else "__delete__"
    if not isinstance(found, property):
        hooks.call(get(hooks, found, method), owner, *values)
    elif accessor := hooks.outside.part(found, "fset" if values else "fdel"):
        hooks.call(accessor, owner, *values)
    else:
        getattr(found, method)(owner, *values)  # which raises


def _inherited(hooks: Hooks, parent: Any, name: str) -> object:
    kind = parent.__self_class__
    owner = None if parent.__self__ is kind else parent.__self__
    for base in kind.__mro__[kind.__mro__.index(parent.__thisclass__) + 1 :]:
        if name in vars(base):
            found = hooks.outside.member(base, name, vars(base)[name])
            return _bound(hooks, found, owner, kind)
        hooks.outside.lacks_member(base, name)
    return getattr(parent, name)


def _bound(hooks: Hooks, found: Any, owner: object, kind: type) -> object:
    """What a class's attribute gives through an instance."""
    if isinstance(found, property) and found.fget and owner is not None:
        return hooks.call(hooks.outside.part(found, "fget"), owner)
    if isinstance(found, staticmethod):
        return hooks.outside.part(found, "__func__")
    if isinstance(found, classmethod):
        return MethodType(hooks.outside.part(found, "__func__"), kind)
    if method := special(hooks, found, "__get__"):
        return hooks.call(method, found, owner, kind)
    return found.__get__(owner, kind) if hasattr(type(found), "__get__") else found


def _is_data(found: object) -> bool:
    """Whether a class's attribute is a descriptor that comes before the instance's own dict."""
    return hasattr(type(found), "__set__") or hasattr(type(found), "__delete__")


def _is_computed(found: object) -> bool:
    if isinstance(found, property):
        return True
    methods = (in_class(type(found), name) for name in ("__get__", "__set__"))
    return any(map(purity.is_followed, methods))


def _holds(owner: object, name: str) -> bool:
    has_dict = type(owner).__dictoffset__ != 0
    return has_dict and name in object.__getattribute__(owner, "__dict__")
