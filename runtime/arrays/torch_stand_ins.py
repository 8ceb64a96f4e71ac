"""The class of a traced tensor that stands for torch's, so that no other Tensor pays for that."""

import inspect
from typing import Any

from lanefuse.generated import link

from .entry_points import entry_point
from .pending import current, origin_in_trace
from .tensor import Tensor

# These special methods use the attributes that torch has too.
_SPECIAL = "array", "dlpack", "dlpack_device", "index", "reduce", "repr", "setitem"


class TorchStandIn(Tensor):
    """A tensor that shows torch's attributes to the user's code, until its trace ends."""

    __slots__ = ()

    def __getattr__(self, name: str) -> object:
        if name[0] == "_" or not _acts_as_torchs(self):
            raise AttributeError(f"'Tensor' object has no attribute {name!r}")
        return link.torch_attribute(self, name)


def _acts_as_torchs(tensor: Tensor) -> bool:
    recorder = current.recorder
    return bool(recorder and recorder.runs_user_code and origin_in_trace(tensor))


def _overriding(name: str) -> property:
    """A property that gives torch's attribute to the user's code, and Tensor's to lanefuse's."""
    own = inspect.getattr_static(Tensor, name)
    bind = (entry_point(own) if callable(own) else own).__get__

    def get(tensor: Tensor) -> Any:
        if _acts_as_torchs(tensor):
            return link.torch_attribute(tensor, name)
        return bind(tensor)

    return property(get, getattr(own, "fset", None))


for _name in dir(Tensor):
    if _name[0] != "_":
        setattr(TorchStandIn, _name, _overriding(_name))
    elif _name.strip("_") in _SPECIAL:
        setattr(TorchStandIn, _name, entry_point(getattr(Tensor, _name)))
