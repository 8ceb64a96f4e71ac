"""Renders the extension as LLVM IR."""

from collections.abc import Collection

from .....core.system import IS_WINDOWS
from ....host_dsl.parser import parse
from ...host import pool, processor, walk, windows
from ...host.renderer import render
from ...target import Target
from . import actions, allocator, capi, fingerprints, launch, openmp, replay


def extension_source(target: Target, exports: Collection[str]) -> str:
    modules = [processor, walk, pool, *[windows] * IS_WINDOWS]
    modules += capi, launch, openmp, fingerprints, actions, replay, allocator
    return render(parse(exports, modules), target, "", {name: name for name in exports})
