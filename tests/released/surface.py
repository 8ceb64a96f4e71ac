"""What a release promises, as data: its names, its command's flags and its pickles.

The files beside this one were written by running it against the commit that each is named
for. They are never written again; a later release adds files of its own.
"""

import importlib
import inspect
import json
import pickle
import sys
from pathlib import Path

import numpy as np

import lanefuse as lf
from lanefuse.cli import main
from lanefuse.generated import ops

GENERATED = ("packages", "link", "model", "tables")
# Python writes these, and differently in each version.
INCIDENTAL = "delattr setattr getnewargs subclasshook init repr hash replace"
DTYPES = [name for name in lf.__all__ if isinstance(getattr(lf, name), lf.DType)]


@lf.fuse
def named(x):
    return x * 2 + 1


@lf.fuse(dynamic=True)
def named_dynamic(x):
    return x * 3


@lf.jit
def named_jitted(x):
    return x * 4


def cubes(x, y=1.0):
    return (x**3 * y).sum()


def cubes_and_more(x, y):
    return cubes(x, y), "more"


class Model:
    @lf.fuse
    def fused(self, x):
        return x * 5

    @lf.jit
    def jitted(self, x):
        return x * 6


# cloudpickle stores a script's functions by value.
SCRIPT = """
import lanefuse as lf
from lanefuse import exp, float32

@lf.fuse
def fused(x):
    return exp(x - x) + lf.cast(x, float32)

@lf.fuse(dynamic=True)
def dynamic(x):
    return x * x.shape[0]

@lf.jit
def jitted(x):
    return x * 4

@lf.grad
def gradient(x):
    return (x**3).sum()

functions = fused, dynamic, jitted, gradient, lf.fuse(gradient)
"""


def parameters(function):
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return None
    return [
        [
            each.name,
            each.kind.name,
            None if each.default is each.empty else repr(each.default),
        ]
        for each in found
    ]


def members(name, value):
    """Itself, and if it is a class, what that offers beyond Python's own classes."""
    yield name, parameters(value) if inspect.isfunction(value) else None
    for kind in value.__mro__ if inspect.isclass(value) else ():
        for each, member in vars(kind).items():
            is_function = inspect.isfunction(member)
            is_public = each[0] != "_" or each.endswith("__") and is_function
            is_ours = kind.__module__.startswith("lanefuse")
            if is_public and is_ours and each.strip("_") not in INCIDENTAL.split():
                member = getattr(value, each)
                yield f"{name}.{each}", parameters(member) if is_function else None


def names():
    roots = {name: getattr(lf, name) for name in lf.__all__}
    roots["fuse()"] = type(named)
    roots["alloc_stats()"] = type(lf.alloc_stats())
    roots["cache_stats()"] = type(lf.cache_stats())
    for part in GENERATED:
        module = importlib.import_module(f"lanefuse.generated.{part}")
        for name, value in vars(module).items():
            if getattr(value, "__module__", None) == module.__name__ and name[0] != "_":
                roots[f"generated.{part}.{name}"] = value
    found = dict(each for root in roots.items() for each in members(*root))
    for part in ("link", "ops", "kinds", "functions"):
        module = importlib.import_module(f"lanefuse.generated.{part}")
        for name, value in vars(module).items():
            home = getattr(value, "__module__", "lanefuse")
            is_ours = home.startswith("lanefuse") and not inspect.ismodule(value)
            if name[0] != "_" and is_ours:
                found.setdefault(f"generated.{part}.{name}", None)
    return found


def flags():
    """For each subcommand, each spelling of an option, and any choices that it has."""
    return {
        f"{name} {spelling}": sorted(getattr(each.type, "choices", ()))
        for name, command in {"lanefuse": main, **main.commands}.items()
        for each in command.params
        for spelling in each.opts
    } | dict.fromkeys(main.commands, [])


def sample(dtype):
    """Bytes for a tensor of shape (2, 256)."""
    count = 512 // dtype.block_size * dtype.block_bytes
    return (np.arange(count) % (2 if dtype is lf.bool else 61)).astype("u1").tobytes()


def stored():
    dtypes = {name: getattr(lf, name) for name in DTYPES}
    return {
        "tensors": {
            name: lf.from_bytes(sample(dtype), (2, 256), dtype)
            for name, dtype in dtypes.items()
        },
        "by reference": {name: getattr(lf, name) for name in lf.__all__},
        "kind": lf.TraceOpKind.RMSNorm,
        "fused by name": named,
        "fused by value": lf.fuse(lf.negative),
        "stats": (type(lf.alloc_stats())(1, 2), type(lf.cache_stats())(3, 4)),
        "errors": (lf.TraceError("a"), lf.DeviceError("b")),
        "dynamic": (named_dynamic, lf.fuse(lf.negative, dynamic=True)),
        "jitted": (named_jitted, lf.jit(cubes)),
        "methods": (Model().fused, Model().jitted),
        "gradients": (
            lf.grad(cubes),
            lf.fuse(lf.grad(cubes)),
            lf.value_and_grad(cubes_and_more, (-1, 0), has_aux=True),
        ),
        "ops": (ops.EXP_OP, ops.RMS_NORM_OP),
        "limits": (lf.finfo(lf.float16), lf.iinfo(lf.int8)),
        "namespace": lf.__array_namespace_info__(),
        "unique": [
            unique(lf.asarray([7, 7]))
            for unique in (lf.unique_all, lf.unique_counts, lf.unique_inverse)
        ],
    }


def script_functions():
    exec(compile(SCRIPT, "script.py", "exec"), scope := {"__name__": "__main__"})
    return scope["functions"]


def record(stem):
    lines = (
        f"{json.dumps(key)}: {json.dumps(value)}"
        for key, value in sorted(names().items())
    )
    text = ",\n".join(lines)
    Path(f"{stem}_names.json").write_text(f"{{\n{text}\n}}\n")
    Path(f"{stem}_flags.json").write_text(json.dumps(flags(), indent=1) + "\n")
    Path(f"{stem}.pickle").write_bytes(pickle.dumps(stored()))
    # Only this version of Python can open it.
    by_value = importlib.import_module("cloudpickle").dumps(script_functions())
    Path(f"{stem}.{sys.implementation.cache_tag}.pickle").write_bytes(by_value)


if __name__ == "__main__":
    # By its real name, which the pickle of `named` holds.
    importlib.import_module(__spec__.name).record(sys.argv[1])
