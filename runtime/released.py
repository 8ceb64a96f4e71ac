"""Keeps importable the paths that released pickles name."""

import importlib
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType

# `tracing` and `backends.interface` are named too, and still hold what they did.
MOVED = {
    "accounting": ".frontends.accounting",
    "creation": ".frontends.creation",
    "devices": ".backends.devices",
    "dtypes": ".core.dtypes",
    "fuse": ".tracing.fuse",
    "movement": "lanefuse",  # its functions are now in several files, and all public
    "pending": ".arrays.pending",
    "tensor": ".arrays.tensor",
}
# Public names that have left a module which is still there, each with that module.
FORMER_HOMES = {
    "nextafter": ".frontends.composites",
    "set_num_threads": ".backends.devices",
    "vecdot": ".frontends.products",
}
_PREFIX = f"{__package__}."


def restore_names(public: dict[str, object]) -> None:
    for name, home in FORMER_HOMES.items():
        setattr(importlib.import_module(home, __package__), name, public[name])


class _Redirection:
    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        is_moved = name.startswith(_PREFIX) and name.removeprefix(_PREFIX) in MOVED
        return ModuleSpec(name, self) if is_moved else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        pass

    def exec_module(self, module: ModuleType) -> None:
        today = MOVED[module.__name__.removeprefix(_PREFIX)]
        sys.modules[module.__name__] = importlib.import_module(today, __package__)


sys.meta_path.append(_Redirection())
