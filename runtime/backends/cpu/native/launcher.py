"""Loads the .ll files of this folder, and makes Python functions of them."""

import ctypes
import functools
import operator
import os
from collections.abc import Callable
from pathlib import Path
from string import Template
from typing import Any

import numpy as np

from ....core.strided import tensor_type
from ... import disk_cache
from ..compiler import Compiler
from ..record import ALL_PHASES, RUN_IN_PLACE, Header, position
from ..target import Target, available_cores, host_target
from . import replay

MAX_THREADS = 1024
# Some tens of microseconds: longer than the gap between two launches in a loop.
SPIN_LIMIT = 2000

ALIGNMENT = 64

_SOURCES = ("walk", "threads", "launcher", "replay", "signatures", "results")
_METH_O, _METH_FASTCALL = 0x08, 0x80


class _MethodDef(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("function", ctypes.c_void_p),
        ("flags", ctypes.c_int),
        ("doc", ctypes.c_char_p),
    )


def launcher_source(target: Target) -> str:
    text = "".join(
        Path(__file__).with_name(f"{name}.ll").read_text() for name in _SOURCES
    )
    is_x86 = "x86" in target.features
    return Template(text).substitute(
        # Every object's header ends with its type, and an array's data pointer is next.
        type_offset=object.__basicsize__ - 8,
        data_offset=object.__basicsize__,
        **replay.placeholders(tensor_type()),
        alignment=ALIGNMENT,
        **{f"{field}_position": position(field) for field in Header._fields},
        header_words=len(Header._fields),
        # Stores that bypass the caches are ordered by nothing else.
        fence="call void @llvm.x86.sse.sfence()" if is_x86 else "",
        all_phases=ALL_PHASES,
        run_in_place=RUN_IN_PLACE,
        spin_limit=SPIN_LIMIT,
        relax=(
            "call void @llvm.x86.sse2.pause()"
            if is_x86
            else "call void @llvm.aarch64.isb(i32 15)"
        ),
    )


class Launcher:
    """`launch` and `address` trust their arguments: arrays must be exactly ndarray."""

    def __init__(self) -> None:
        threads = _initial_thread_count()
        target = host_target()
        compiler = Compiler(target)
        self._library = compiler.link(
            disk_cache.compiled(
                compiler.identity, launcher_source(target), compiler.compile
            ),
            exports=("launch", "replay", "address", "reset_pool", "wanted"),
            imports={
                "ndarray_type": id(np.ndarray),
                "float_type": id(float),
                "none": id(None),
                **replay.imports(tensor_type()),
            },
        )
        self._definitions: list[_MethodDef] = []
        # Workers run this code until the process ends, so it must never be unloaded.
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(self))

        self.launch: Callable[..., None] = self._function("launch", _METH_FASTCALL)
        self.replay: Callable[..., Any] = self._function("replay", _METH_FASTCALL)
        self.address: Callable[[Any], int] = self._function("address", _METH_O)
        self._wanted = ctypes.c_int64.from_address(self._library["wanted"])
        reset_pool = ctypes.PYFUNCTYPE(None)(self._library["reset_pool"])
        reset_pool()
        os.register_at_fork(after_in_child=reset_pool)
        self.set_threads(threads)

    @property
    def threads(self) -> int:
        return self._wanted.value + 1

    def set_threads(self, count: int) -> None:
        if not 1 <= operator.index(count) <= MAX_THREADS:
            raise ValueError(
                f"the thread count must be from 1 to {MAX_THREADS}, not {count}"
            )
        self._wanted.value = count - 1

    def _function(self, name: str, flags: int) -> Any:
        self._definitions.append(_MethodDef(name.encode(), self._library[name], flags))
        prototype = ctypes.PYFUNCTYPE(ctypes.py_object, *[ctypes.c_void_p] * 3)
        new_function = prototype(("PyCFunction_NewEx", ctypes.pythonapi))
        return new_function(ctypes.addressof(self._definitions[-1]), None, None)


def _initial_thread_count() -> int:
    setting = os.environ.get("LANEFUSE_NUM_THREADS", "").strip()
    if not setting:
        return min(available_cores(), MAX_THREADS)
    if not setting.isdecimal() or not 1 <= int(setting) <= MAX_THREADS:
        raise ValueError(
            f"LANEFUSE_NUM_THREADS must be from 1 to {MAX_THREADS}, not {setting!r}"
        )
    return int(setting)


@functools.cache
def shared_launcher() -> Launcher:
    return Launcher()
