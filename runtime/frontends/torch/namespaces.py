"""Gives each op package a namespace in `torch.ops`, whether torch is imported before it or after.

An op is defined when it is first looked up. So this costs next to nothing, and imports no torch.
"""

import functools
import importlib
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

BUILT_IN = "lanefuse.generated"
# The built-in namespace also has the ops that a graph holds for a fused call. Here with their modules.
_OF_CALLS = {"call": "custom_ops", "call_backward": "custom_ops", "fused": "compiling"}

_waiting: set[str] = set()
_libraries: dict[str, Any] = {}


def namespace_of(package: str) -> str:
    return "lanefuse" if package == BUILT_IN else package.replace(".", "_")


def add_package(package: str) -> None:
    if hasattr(sys.modules.get("torch"), "ops"):
        _install(package)
        return
    if not _waiting:
        sys.meta_path.insert(0, _AfterTorch)
    _waiting.add(package)


def library_of(namespace: str) -> Any:
    if namespace not in _libraries:
        library = sys.modules["torch"].library.Library
        _libraries[namespace] = library(namespace, "FRAGMENT")
    return _libraries[namespace]


def _install(package: str) -> None:
    name = namespace_of(package)
    if name in _libraries:  # It was reloaded, and its schemas may have changed.
        _libraries.pop(name)._destroy()
    namespace = getattr(sys.modules["torch"].ops, name)
    # A namespace is a module, so Python asks this before it asks torch.
    vars(namespace)["__getattr__"] = functools.partial(_define, package, set())


def _define(package: str, defined: set[str], name: str) -> object:
    """Defines an op if the package has it. An AttributeError leaves the lookup to torch."""
    known = getattr(sys.modules.get(f"{package}.functions"), "__all__", ())
    is_of_calls = package == BUILT_IN and name in _OF_CALLS
    if name in defined or not (is_of_calls or name in known):
        raise AttributeError(name)
    defined.add(name)
    namespace = namespace_of(package)
    if is_of_calls:
        importlib.import_module(f"{__package__}.{_OF_CALLS[name]}")
    else:
        kind = importlib.import_module(f"{__package__}.custom_ops").TorchOp
        kind.of(package, name).define(f"{namespace}::{name}")
    return getattr(getattr(sys.modules["torch"].ops, namespace), name)


class _AfterTorch:
    """A finder that leaves torch to the others, and installs the namespaces once it has run."""

    @classmethod
    def find_spec(
        cls, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name != "torch":
            return None
        later = sys.meta_path[sys.meta_path.index(cls) + 1 :]
        specs = (finder.find_spec(name, path, target) for finder in later)
        if (spec := next(filter(None, specs), None)) and spec.loader:
            run = spec.loader.exec_module

            def exec_module(module: ModuleType) -> None:
                run(module)
                while _waiting and hasattr(module, "ops"):
                    _install(_waiting.pop())

            spec.loader.exec_module = exec_module  # type: ignore[method-assign]
        return spec
