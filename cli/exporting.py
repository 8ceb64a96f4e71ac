"""Runs `lanefuse export`: from what a command line names to the functions of a package."""

import functools
import importlib.util
import itertools
import re
import runpy
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import click

import lanefuse as lf
from lanefuse.generated.model import Op
from lanefuse.generated.ops import OPS
from lanefuse.runtime.frontends.export.traces import Exported
from lanefuse.runtime.tracing.fuse import Fused, tracing_of

from .examples import of_op, read_example, split_subject, usual_dtype
from .packages import function_of, load_specs

_IN_PYTHON = re.compile(r"(.+\.py|[\w.]+):([\w.]+)")
# An op's example ends with so many of these as it has axes. No two are equal.
_SIZES = 9, 7, 5, 3, 11, 13, 24, 256


def functions_of(
    subject: str, package: str, dtypes: Sequence[str], ranks: Sequence[int]
) -> Iterator[Exported]:
    """The functions to export for one argument, which is [NAME=]WHAT[(EXAMPLE)]."""
    name, what, example = split_subject(subject)
    if what.endswith(".pt2") and example is None:
        yield _model(Path(what), name or f"{package}_forward")
        return
    if found := _IN_PYTHON.fullmatch(what):
        if example is None:
            usage = f"{what}(float32[4, 64], 0.5)"
            raise click.UsageError(f"give an example of its arguments, as in '{usage}'")
        own = name or f"{package}_{found[2].rpartition('.')[2]}"
        yield _called(_from_python(*found.groups()), example, own)
        return
    if example is not None and callable(built_in := _built_in(what)):
        yield _called(built_in, example, name or f"{package}_{what}")
        return
    specs = (spec for spec in load_specs([Path(what)]) if isinstance(spec, Op))
    ops = {op: public for op in specs if (public := function_of(op))}
    if not ops:
        remedy = f"for a block type, export 'matvec({what}[8, 256], q8_0[256])'"
        raise click.ClickException(f"{what} is no public op; {remedy}")
    for op, public in ops.items():
        own = name or f"{package}_{op.name}"
        if example is not None:
            yield _called(public, example, own)
            continue
        least = len(op.axes.inputs[0]) if op.axes else 0
        fitting = dict.fromkeys(max(rank, least) for rank in ranks)
        for dtype, rank in itertools.product(dtypes or [usual_dtype(op)], fitting):
            function, arguments = of_op(op, dtype, _SIZES[len(_SIZES) - rank :])
            function.__doc__ = public.__doc__
            fused = lf.fuse(function, dynamic=True)
            yield Exported.of(fused, (*arguments,), f"{own}_{dtype}_{rank}d")


def _model(path: Path, name: str) -> Exported:
    if not path.is_file():
        raise click.ClickException(f"there is no file '{path}'")
    if not importlib.util.find_spec("torch"):
        raise click.ClickException(f"reading {path} needs torch; install it")
    from lanefuse.runtime.frontends.torch import models

    sys.path.insert(0, str(Path.cwd()))  # for an op package that is not installed
    function, example, weights = models.load(path)
    exported = Exported.of(lf.fuse(function, dynamic=True), example, name)
    return exported._replace(weights=weights)


def _built_in(name: str) -> object:
    """One of lanefuse's functions that no spec defines."""
    return getattr(lf, name) if name in lf.__all__ and name not in OPS else None


def _from_python(module: str, path: str) -> Callable[..., object]:
    """A function, as Python would find it if it ran that file, or ran in this folder."""
    is_file = module.endswith(".py")
    sys.path.insert(0, str(Path(module).parent if is_file else Path.cwd()))
    names = runpy.run_path(module) if is_file else vars(importlib.import_module(module))
    first, *rest = path.split(".")
    found: object = names.get(first)
    for name in rest:
        found = getattr(found, name, None)
    if not callable(found):
        raise click.ClickException(f"{module} has no function {path}")
    return found


def _called(function: Callable[..., object], example: str, name: str) -> Exported:
    """A function's export, with its keywords fixed. One that is not fused takes every size."""
    args, keywords = read_example(example)
    is_dynamic = True
    if isinstance(function, Fused):
        function, is_dynamic, _ = tracing_of(function)
    fused = lf.fuse(functools.partial(function, **keywords), dynamic=is_dynamic)
    return Exported.of(fused, args, name)
