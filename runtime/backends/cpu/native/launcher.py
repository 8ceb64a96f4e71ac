"""Loads the extension, and makes Python functions of it."""

import ctypes
import functools
import struct
import sys
import threading
from collections.abc import Callable
from types import CellType
from typing import Any

import numpy as np

from ....core import system, threads
from ....core.counters import counters
from ....core.float_modes import modes_have_differed
from ....core.locks import forks
from ....core.revision import revision
from ... import disk_cache
from ...faults import BAD_INDEX
from ...interface import Replayer
from ...pointer import Owner
from ..compiler import Compiler
from ..target import Target, host_target, usable_memory_bytes
from . import recycling, structs

# A pool may keep this share of the machine's memory.
POOL_SHARE = 1 / 8

EXPORTS = (
    *("launch", "replay", "resume", "address", "settings"),
    *("make_scratch_key", "reset_pool", "swap_openmp_modes"),
    *recycling.EXPORTS,
)
# Places in NumPy's table of C functions, which its ABI fixes.
_NUMPY_FUNCTIONS = {"PyArray_NewFromDescr": 94, "PyArray_SetBaseObject": 282}
_METH_O, _METH_FASTCALL = 0x08, 0x80
_MAPPING_SUBSCRIPT = 5  # among the slots of a type
_OPENMP = "omp_get_max_threads", "omp_get_thread_num", "GOMP_parallel"
# In DLPack's exchange API: the place of the function that fills in a DLTensor.
_DLPACK_VERSION, _DESCRIBE = 1, 5


class _MethodDef(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("function", ctypes.c_void_p),
        ("flags", ctypes.c_int),
        ("doc", ctypes.c_char_p),
    )


def _object_code(compiler: Compiler, target: Target) -> bytes:
    """The extension. Its key needs none of its source, so a hit reads and renders nothing."""

    def compile(_: str) -> bytes:
        from .extension.build import extension_source

        return compiler.compile_host(extension_source(target, EXPORTS))

    layouts = repr((structs.OFFSETS, structs.tensor_offsets()))
    return disk_cache.compiled(f"{compiler.identity} {revision()}", layouts, compile)


class Launcher:
    """`launch` and `address` trust their arguments: arrays must be exactly ndarray."""

    def __init__(self) -> None:
        threads.thread_count()  # which native code reads
        target = host_target()
        compiler = Compiler(target)
        code = _object_code(compiler, target)
        self._library = compiler.link(code, EXPORTS, _imports())
        self._settings = structs.Settings.from_address(self._library["settings"])
        self._definitions: list[_MethodDef] = []
        # Workers run this code until the process ends, so it must never be unloaded.
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(self))

        self.launch: Callable[..., None] = self._function("launch", _METH_FASTCALL)
        self.address: Callable[[Any], int] = self._function("address", _METH_O)
        self._replay: Replayer = self._function("replay", _METH_FASTCALL)
        self.resume: Callable[..., Any] = self._function("resume", _METH_FASTCALL)
        self.knows_structs = structs.are_as_expected()
        if not self.knows_structs:  # then it is given nothing but integers
            launch, self.address = self.launch, _as_word
            self.launch = lambda record, *given: launch(record, *map(_as_word, given))
        self.pool_limit = int(usable_memory_bytes() * POOL_SHARE)
        self.recycler = recycling.Recycler(self._library, self.pool_limit)
        if ctypes.PYFUNCTYPE(ctypes.c_int)(self._library["make_scratch_key"])():
            raise MemoryError("the process has no thread-local storage left")
        self._reset()
        system.around_forks(after_in_child=self._reset)

    def replayer(self, tensor_type: type) -> Replayer:
        """Tells the extension which types it can read, and returns its `replay`."""
        settings = self._settings
        settings.tensor_type = id(tensor_type)
        torch: Any = sys.modules.get("torch")
        capsule = torch and getattr(torch.Tensor, "__dlpack_c_exchange_api__", None)
        if capsule:
            api = structs.capsule_table(capsule, b"dlpack_exchange_api")
            is_known = api[0] & 0xFFFFFFFF == _DLPACK_VERSION and api[_DESCRIBE]
            if is_known and (indices := structs.torch_key_indices()):
                settings.torch_implementation_index, settings.torch_keys_index = indices
                settings.torch_describe = api[_DESCRIBE]
                settings.torch_tensor = id(torch.Tensor)
                settings.torch_parameter = id(torch.nn.Parameter)
        return self._replay

    def find_threads(self, owner: Owner) -> None:
        """Finds the owner's thread count, and its OpenMP pool, which does not survive a fork."""
        if self._settings.owner_threads:
            return
        ask = owner.thread_count
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(ask))
        self._settings.owner_threads = id(ask)
        library = None if forks.is_child else ctypes.CDLL(owner.library_path())
        if library and all(hasattr(library, name) for name in _OPENMP):
            for name in _OPENMP:
                function = ctypes.cast(library[name], ctypes.c_void_p)
                setattr(self._settings, name, function.value)

    def call_owner(self, owner: Owner, *arguments: Any) -> bool:
        """Calls the owner, with its threads in the default modes if any thread's have differed."""
        if not modes_have_differed.value:
            return owner.call(*arguments)
        count = owner.thread_count()
        modes = (ctypes.c_int64 * count)()
        prototype = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_int64)
        swap = prototype(self._library["swap_openmp_modes"])
        try:
            swap(modes, count)
            return owner.call(*arguments)
        finally:
            swap(modes, count)

    def _reset(self) -> None:
        """Called at the start, and in the child of a fork, whose one thread is its main one."""
        self._settings.GOMP_parallel = 0
        ctypes.PYFUNCTYPE(None)(self._library["reset_pool"])()
        self._settings.main_thread = threading.main_thread().ident or 0

    def _function(self, name: str, flags: int) -> Any:
        self._definitions.append(_MethodDef(name.encode(), self._library[name], flags))
        prototype = ctypes.PYFUNCTYPE(ctypes.py_object, *[ctypes.c_void_p] * 3)
        new_function = prototype(("PyCFunction_NewEx", ctypes.pythonapi))
        return new_function(ctypes.addressof(self._definitions[-1]), None, None)


def _imports() -> dict[str, int]:
    table = structs.numpy_table()
    objects = {
        "none": None,
        "true": True,
        "index_error": IndexError,
        "bad_index": BAD_INDEX,
    }
    types = np.ndarray, np.generic, np.integer, float, int, list, dict, CellType
    return {
        **{name: table[place] for name, place in _NUMPY_FUNCTIONS.items()},
        **{name: id(value) for name, value in objects.items()},
        **{f"{kind.__name__}_type": id(kind) for kind in types},
        "dict_item": structs.slot_of(dict, _MAPPING_SUBSCRIPT),
        "counters": ctypes.addressof(counters),
        "modes_have_differed": ctypes.addressof(modes_have_differed),
        "thread_setting": ctypes.addressof(threads.setting),
    }


def _as_word(argument: Any) -> int:
    if isinstance(argument, float):
        (argument,) = struct.unpack("q", struct.pack("d", argument))
    return int(argument.ctypes.data if isinstance(argument, np.ndarray) else argument)


@functools.cache
def shared_launcher() -> Launcher:
    return Launcher()
