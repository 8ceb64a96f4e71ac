"""Loads the .ll files of this folder, and makes Python functions of them."""

import ctypes
import functools
import struct
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from ....core import system, threads
from ....core.counters import counters
from ....core.float_modes import modes_have_differed
from ....core.locks import forks
from ....core.symbols import MAX_DIVISOR
from ... import disk_cache
from ...faults import BAD_INDEX
from ...interface import ALL_VARY, NONE_VARY, Replayer
from ...pointer import Owner
from ..compiler import Compiler
from ..target import Target, host_target, usable_memory_bytes
from . import recycling, replay, structs
from .pool import with_pool

# A launch of no more lane operations ends too soon to be worth interrupting.
BRIEF_WORK = 1 << 24
# How long a kernel may keep Ctrl-C waiting.
SIGNAL_NANOSECONDS = 50_000_000
ALIGNMENT = 64
# A pool may keep this share of the machine's memory.
POOL_SHARE = 1 / 8
# Of containers among a call's arguments.
MAX_DEPTH = 16
# Up to this length, a fingerprint and what a script works on lie on the stack. Two stay under
# a page, which Windows would need a probe to pass.
STACK_WORDS = 240

_SOURCES = (
    "scratch",
    "guests",
    "launcher",
    "fingerprints",
    "replay",
    "arithmetic",
    "actions",
    "recycling",
    "windows" if system.IS_WINDOWS else "posix",
)
# Places in NumPy's table of C functions, which its ABI fixes.
_NUMPY_FUNCTIONS = {"PyArray_NewFromDescr": 94, "PyArray_SetBaseObject": 282}
_EXPORTS = (
    "launch replay address make_scratch_key reset_pool ask_owner main_thread tensor_type "
    "torch_describe torch_tensor torch_parameter torch_implementation_offset torch_keys_offset "
    "swap_guest_modes"
)
_METH_O, _METH_FASTCALL, _TUPLE_SUBCLASS = 0x08, 0x80, 1 << 26
_MAPPING_SUBSCRIPT = 5  # among the slots of a type
_OPENMP = "omp_get_max_threads", "omp_get_thread_num", "GOMP_parallel"
_MAX_RANK = 64  # NumPy's
# In DLPack's exchange API: the place of the function that fills in a DLTensor.
_DLPACK_VERSION, _DESCRIBE = 1, 5


class _MethodDef(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("function", ctypes.c_void_p),
        ("flags", ctypes.c_int),
        ("doc", ctypes.c_char_p),
    )


def launcher_source(target: Target) -> str:
    return with_pool(
        (Path(__file__).with_name(f"{name}.ll") for name in _SOURCES),
        target,
        **{f"{name}_offset": at for name, at in structs.OFFSETS.items()},
        **structs.tensor_offsets(),
        long=f"i{8 * ctypes.sizeof(ctypes.c_long)}",
        writable=structs.WRITABLE,
        **{f"code_{each.name}": each.value for each in replay.Code},
        none_vary=NONE_VARY,
        all_vary=ALL_VARY,
        max_rank=_MAX_RANK,
        max_argument_words=5 + 2 * _MAX_RANK,
        stack_words=STACK_WORDS,
        max_depth=MAX_DEPTH,
        tuple_subclass=_TUPLE_SUBCLASS,
        pooled_bytes=replay.POOLED_BYTES,
        max_divisor=MAX_DIVISOR,
        clock=system.MONOTONIC_CLOCK,
        signal_nanoseconds=SIGNAL_NANOSECONDS,
        alignment=ALIGNMENT,
        max_idle=recycling.MAX_IDLE,
        recycled_bytes=recycling.MIN_BYTES,
        brief_work=BRIEF_WORK,
    )


class Launcher:
    """`launch` and `address` trust their arguments: arrays must be exactly ndarray."""

    def __init__(self) -> None:
        threads.thread_count()  # which native code reads
        target = host_target()
        compiler, source = Compiler(target), launcher_source(target)
        code = disk_cache.compiled(compiler.identity, source, compiler.compile)
        self._library = compiler.link(
            code,
            [
                *_EXPORTS.split(),
                *recycling.EXPORTS,
                *(f"{it}.address" for it in _OPENMP),
            ],
            _imports(),
        )
        self._definitions: list[_MethodDef] = []
        # Workers run this code until the process ends, so it must never be unloaded.
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(self))

        self.launch: Callable[..., None] = self._function("launch", _METH_FASTCALL)
        self.address: Callable[[Any], int] = self._function("address", _METH_O)
        self._replay: Replayer = self._function("replay", _METH_FASTCALL)
        self.knows_structs = structs.are_as_expected()
        if not self.knows_structs:  # then it is given nothing but integers
            launch, self.address = self.launch, _as_word
            self.launch = lambda record, *given: launch(record, *map(_as_word, given))
        self.recycler = recycling.Recycler(
            self._library, int(usable_memory_bytes() * POOL_SHARE)
        )
        if ctypes.PYFUNCTYPE(ctypes.c_int)(self._library["make_scratch_key"])():
            raise MemoryError("the process has no thread-local storage left")
        self._reset()
        system.around_forks(after_in_child=self._reset)

    def replayer(self, tensor_type: type) -> Replayer:
        self._variable("tensor_type").value = id(tensor_type)
        torch: Any = sys.modules.get("torch")
        if capsule := torch and getattr(
            torch.Tensor, "__dlpack_c_exchange_api__", None
        ):
            api = structs.capsule_table(capsule, b"dlpack_exchange_api")
            is_known = api[0] & 0xFFFFFFFF == _DLPACK_VERSION and api[_DESCRIBE]
            if is_known and (offsets := structs.torch_offsets()):
                for name, offset in offsets.items():
                    self._variable(name).value = offset
                self._variable("torch_describe").value = api[_DESCRIBE]
                self._variable("torch_tensor").value = id(torch.Tensor)
                self._variable("torch_parameter").value = id(torch.nn.Parameter)
        return self._replay

    def meet(self, owner: Owner) -> None:
        """Finds its thread count, and its OpenMP if it has one. That does not survive a fork."""
        if (variable := self._variable("ask_owner")).value:
            return
        ask = owner.thread_count
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(ask))
        variable.value = id(ask)
        library = None if forks.is_child else ctypes.CDLL(owner.library_path())
        if library and all(hasattr(library, name) for name in _OPENMP):
            for name in _OPENMP:
                self._variable(f"{name}.address").value = (
                    ctypes.cast(library[name], ctypes.c_void_p).value or 0
                )

    def call_owner(self, owner: Owner, *arguments: Any) -> bool:
        """Its threads take the default modes too, once there is a reason to go round them."""
        if not modes_have_differed.value:
            return owner.call(*arguments)
        count = owner.thread_count()
        modes = (ctypes.c_int64 * count)()
        prototype = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_int)
        swap = prototype(self._library["swap_guest_modes"])
        try:
            swap(modes, count)
            return owner.call(*arguments)
        finally:
            swap(modes, count)

    def _reset(self) -> None:
        """At the start, and in the child of a fork, whose one thread is its main one."""
        ctypes.PYFUNCTYPE(None)(self._library["reset_pool"])()
        self._variable("main_thread").value = threading.main_thread().ident or 0

    def _variable(self, name: str) -> ctypes.c_uint64:
        return ctypes.c_uint64.from_address(self._library[name])

    def _function(self, name: str, flags: int) -> Any:
        self._definitions.append(_MethodDef(name.encode(), self._library[name], flags))
        prototype = ctypes.PYFUNCTYPE(ctypes.py_object, *[ctypes.c_void_p] * 3)
        new_function = prototype(("PyCFunction_NewEx", ctypes.pythonapi))
        return new_function(ctypes.addressof(self._definitions[-1]), None, None)


def _imports() -> dict[str, int]:
    table = structs.numpy_table()
    objects = {
        "ndarray_type": np.ndarray,
        **{f"{each.__name__}_type": each for each in (float, int, list, dict)},
        "index_error": IndexError,
    }
    constants = {"none": None, "bad_index": BAD_INDEX}
    functions = {name: table[place] for name, place in _NUMPY_FUNCTIONS.items()}
    functions["dict_item"] = structs.slot_of(dict, _MAPPING_SUBSCRIPT)
    addresses = {name: id(each) for name, each in (objects | constants).items()}
    shared = {
        "counters": ctypes.addressof(counters),
        "modes_have_differed": ctypes.addressof(modes_have_differed),
        "thread_setting": ctypes.addressof(threads.setting),
    }
    return functions | addresses | shared


def _as_word(argument: Any) -> int:
    if isinstance(argument, float):
        (argument,) = struct.unpack("q", struct.pack("d", argument))
    return int(argument.ctypes.data if isinstance(argument, np.ndarray) else argument)


@functools.cache
def shared_launcher() -> Launcher:
    return Launcher()
