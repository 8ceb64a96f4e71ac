"""What is known of values that cannot change, and of code that is not followed."""

import dataclasses
import enum
import functools
import itertools
import operator
import re
from collections import deque
from collections.abc import Mapping
from inspect import CO_NESTED
from types import (
    BuiltinFunctionType,
    CodeType,
    EllipsisType,
    FunctionType,
    MappingProxyType,
    MethodType,
    MethodWrapperType,
    ModuleType,
    NoneType,
    NotImplementedType,
    SimpleNamespace,
    UnionType,
)

import numpy as np

from lanefuse.generated import link
from lanefuse.generated.model import Op

from ..arrays import interop
from ..core.dtypes import DType
from ..core.layout import MAX_REMEMBERED
from ..core.symbols import Symbol
from . import source
from .following import in_class, is_ours, module_of
from .rewriting import OPERATORS

MAPPINGS = dict, MappingProxyType
CONTAINERS = tuple, list, deque, set, frozenset, *MAPPINGS
SCALARS = {bool, int, float, str}
_SINGLETONS = (
    NoneType, EllipsisType, NotImplementedType, type, ModuleType, CodeType, enum.Enum,
    np.ufunc, type(np.sum), DType, Op,
)  # fmt: skip
_VALUES = complex, bytes, range, slice, np.dtype, np.generic, UnionType, re.Pattern
_VALUE_CLASSES = re.compile(
    r"torch\.(dtype|device|layout|memory_format|[fi]info)|fractions\.Fraction"
    r"|numpy\.([fi]info|_globals\..*|lib\._index_tricks_impl\..*)|typing\..*"
)


def ids(*functions: object) -> set[int]:
    """The functions' ids. Hashing the user's object to look it up could run their code."""
    return set(map(id, functions))


# These keep their arguments, or look only at their classes.
BLIND = ids(
    callable, issubclass, slice, super, object, object.__new__, object.__init__, property,
    staticmethod, classmethod, itertools.repeat, functools.partial, MethodType, SimpleNamespace,
)  # fmt: skip
_OPERATORS = ids(
    operator.getitem, *(getattr(operator, f"__{name}__") for name in OPERATORS.values())
)
_READING = _OPERATORS | ids(abs, float, int, len)
_FUNCTION_CLASSES = {
    "function", "builtin_function_or_method", "cython_function_or_method", "method_descriptor",
    "wrapper_descriptor",
}  # fmt: skip
_FUNCTIONS = FunctionType, MethodType, BuiltinFunctionType, functools.partial
_DISPATCHING = np.ufunc, type(np.sum)

# Each pattern matches a function's title: its module and its name.
_PRINTING = re.compile(
    r"builtins\.print|_?warnings\.warn|pprint\.pp(rint)?|traceback\.print_\w+"
    r"|logging\.(getLogger|debug|info|warning|error|exception|critical|log)"
)
# What these change, they change back.
is_scoped = re.compile(
    r"torch\.(autograd\.(grad_mode(?!\.set_)|profiler)|amp)\..*|torch\._C\._get_tracing_state"
    r"|torch\._ops\.__getattr__"
    r"|torch\.utils\._contextlib\.(clone|__new__)|torch\.(compiler|jit|jit\._trace|_jit_internal)\.is_\w+"
    r"|numpy(\._core\._ufunc_config\.__\w+__|\.errstate)"
).fullmatch
# These read a setting, which a call finds as it was at its start or as it set it.
is_setting = re.compile(r"torch\.(is_\w+_enabled|get_default_(dtype|device))").fullmatch
_PURE = re.compile(
    r"(builtins|c?math|_?operator|itertools|collections|_?struct|_bisect|re|fractions"
    r"|statistics|typing|numpy|ml_dtypes|lanefuse|scipy\.(special|linalg|signal|fft|ndimage))\..*"
)
_IMPURE = re.compile(
    r"builtins\.(open|input|eval|exec|compile|globals|locals|vars|dir|breakpoint|__import__)"
    r"|_bisect\.insort\w*|_operator\.(iconcat|call)|_struct\.pack_into"
    r"|numpy\.random\..*|numpy\.(.*\.)?(load\w*|save\w*|\w*file|\w*memmap|genfromtxt|[gs]et\w*err\w*"
    r"|[gs]et_printoptions|setflags|resize|dump|datetime64|ctypeslib\..*)"
    r"|lanefuse\.(load_gguf|set_\w+|sync|\w+_stats|empty_cache|(begin_|end_|abort_)?trace|.*\.resize)"
)
# These write no array but those that they are given.
is_contained = re.compile(
    r"(numpy|scipy|torch|time|datetime|_?random|secrets|uuid|os|posix|nt)\..*"
).fullmatch
_RANDOM = re.compile(
    r"(numpy\.random|_?random|secrets)\..*|torch\..*(rand|normal|dropout).*"
)
_SEEDED = re.compile(r"numpy\.random\.(.*\.)?(default_rng|RandomState|Generator|PCG64)")
_TORCH_FUNCTIONS = "torch.nn.functional", "torch.functional", "torch._tensor"
_FOLLOWED_IN_TORCH = (
    "torch.nn.",
    "torch._VF",
    "torch.backends.mha",
    "torch.utils._contextlib",
    "torch._jit_internal",
)
_FOLLOWED_IN_PYTHON = {
    "abc", "collections", "collections.abc", "contextlib", "copy", "copyreg", "dataclasses",
    "enum", "functools", "numbers", "os", "types", "typing",
}  # fmt: skip
_TRUSTED_PACKAGES = {"lanefuse", "ml_dtypes", "numpy", "scipy", "torch"}


def is_value(value: object) -> bool:
    """Whether the value cannot change, and any equal one would do."""
    kind: type = type(value)
    return _category(kind) == "value"


def is_singleton(value: object) -> bool:
    """Whether the value is known by its identity, as a class, a module or a plain function is."""
    kind: type = type(value)
    category = _category(kind)
    return category == "singleton" or category == "function" and _is_constant(value)


@functools.lru_cache(MAX_REMEMBERED)
def _category(kind: type) -> str:
    if issubclass(kind, _SINGLETONS) or kind.__module__ == "torch._ops":
        return "singleton"
    is_named = _VALUE_CLASSES.fullmatch(f"{kind.__module__}.{kind.__name__}")
    is_immutable = issubclass(kind, _VALUES) and kind is not np.void
    if kind in (*SCALARS, Symbol) or is_named or is_immutable:
        return "value"
    return "function" if kind.__name__ in _FUNCTION_CLASSES else "object"


def is_op(function: object) -> bool:
    """Whether the function is an operator, a ufunc, or a pure function of lanefuse's that stands alone."""
    if type(function) is FunctionType:
        # A closure of ours may hold tensors, which a cache would keep.
        inner = getattr(function, "__wrapped__", function)
        return is_ours(function) and not inner.__closure__ and _is_pure_op(function)
    if type(function) in _DISPATCHING:
        return _is_pure_op(function)
    return id(function) in _OPERATORS


@functools.lru_cache(MAX_REMEMBERED)
def _is_pure_op(function: object) -> bool:
    return is_pure(function, title_of(function))


def is_atom(value: object) -> bool:
    """Whether a guard on the value alone tells all that C code could see of it."""
    return is_value(value) or is_singleton(value)


def is_plain(value: object) -> bool:
    """Whether the value is an atom that C code may use, and even call."""
    if not is_atom(value):
        return False
    if not callable(value) or isinstance(value, enum.Enum | DType | Op):
        return True
    if isinstance(value, type) and issubclass(value, BaseException):
        return True
    title = title_of(value)
    return bool(title == "torch.Tensor" or is_scoped(title) or is_pure(value, title))


def is_container(value: object) -> bool:
    """Whether the value is a built-in container, with no `__iter__` in Python."""
    is_plain = type(in_class(type(value), "__iter__")) is not FunctionType
    return isinstance(value, CONTAINERS) and is_plain and not interop.is_array(value)


def is_function(value: object) -> bool:
    return isinstance(value, _FUNCTIONS)


def is_generator(value: object) -> bool:
    """Whether the value is a generator of random numbers."""
    name = f"{type(value).__module__}.{type(value).__name__}"
    return name.startswith(("numpy.random", "random")) or name == "torch._C.Generator"


def dispatches(function: object) -> bool:
    """Whether one of NumPy's functions asks its arguments how to go on."""
    return isinstance(owner_of(function) or function, _DISPATCHING)


def only_holds(kind: type) -> bool:
    """Whether making an instance of the class does no more than keep the arguments."""
    if issubclass(kind, BaseException):
        return type(kind.__init__) is not FunctionType
    made = kind.__new__ if issubclass(kind, tuple) else kind.__init__
    if not _is_generated(made):
        return False
    setter = in_class(kind, "__setattr__")
    fields = getattr(kind, "__dataclass_fields__", {}).values()
    factories = {field.default_factory for field in fields}
    is_known = hasattr(kind, "_fields") or bool(fields)
    return (
        is_known
        and not hasattr(kind, "__post_init__")
        and (setter is object.__setattr__ or _is_generated(setter))
        and factories <= {dataclasses.MISSING, list, dict}
    )


def _is_generated(function: object) -> bool:
    return (
        type(function) is FunctionType and function.__code__.co_filename == "<string>"
    )


def has_methods(kind: type) -> bool:
    """Whether the user gave a class of containers any code."""
    return kind.__module__ != "collections" and any(
        isinstance(member, FunctionType | property | classmethod | staticmethod)
        for base in kind.__mro__
        for name, member in vars(base).items()
        if not name.startswith("_")
    )


def is_trusted_module(name: str) -> bool:
    """Whether the module's attributes count as constants."""
    return name.partition(".")[0] in (*_TRUSTED_PACKAGES, "math")


def is_small_library(function: FunctionType) -> bool:
    """Whether following the function costs less than not knowing what it does."""
    module = module_of(function)
    return module in _FOLLOWED_IN_PYTHON or module.startswith(_FOLLOWED_IN_TORCH)


def _is_constant(function: object) -> bool:
    """Whether the function is bound to no object, and is not one that the user's code makes anew."""
    if type(function) is FunctionType:
        is_local = function.__closure__ or function.__code__.co_flags & CO_NESTED
        return not (is_local and is_followed(function))
    return isinstance(owner_of(function), NoneType | type | np.ufunc)


def owner_of(function: object) -> object:
    """What a method that is written in C is bound to, or None."""
    is_bound = type(function) in (BuiltinFunctionType, MethodWrapperType)
    owner = function.__self__ if is_bound else None  # type: ignore[attr-defined]
    is_home = isinstance(owner, ModuleType) or type(owner).__name__ == "PyCapsule"
    return None if is_home or "pybind11" in type(owner).__name__ else owner


def is_followed(function: object) -> bool:
    """Whether the function is Python whose reads and calls are to be watched."""
    if type(function) is not FunctionType:
        return False
    module = module_of(function)
    if module.partition(".")[0] in _TRUSTED_PACKAGES:
        # Their private helpers never reach `__torch_function__`.
        is_op = module in _TORCH_FUNCTIONS and function.__name__[0] != "_"
        is_layer = module.startswith(_FOLLOWED_IN_TORCH) and not is_op
        return is_layer and not is_scoped(title_of(function))
    return module in _FOLLOWED_IN_PYTHON or not source.is_standard(function.__code__)


def title_of(function: object) -> str:
    """A function's qualified name: the module that it comes from, and its own name."""
    name = getattr(function, "__name__", None)
    owner = getattr(function, "__objclass__", None) or owner_of(function)
    if type(function) is FunctionType and function.__module__ != "lanefuse":
        module = module_of(function)
    elif type(function) is np.ufunc:
        module = "python" if str(name).endswith("(vectorized)") else "numpy"
    elif owner is not None and not str(type(function).__module__).startswith("_cython"):
        module = (owner if isinstance(owner, type) else type(owner)).__module__
        # torch's functions are static methods of a class.
        module = getattr(function, "__module__", None) or module
    else:
        module = getattr(function, "__module__", None) or type(function).__module__
    return f"{module}.{name or type(function).__name__}"


def is_unseen(title: str) -> bool:
    """Whether a call only prints, or asks for a setting, or changes one for a block."""
    return bool(_PRINTING.fullmatch(title) or is_scoped(title) or is_setting(title))


def is_pure(function: object, title: str) -> bool:
    """Whether the function reads and writes nothing but its arguments."""
    if title.startswith("torch."):
        return link.is_pure_torch(function)
    return bool(_PURE.fullmatch(title)) and not _IMPURE.fullmatch(title)


def may_write(
    function: object, args: tuple[object, ...], kwargs: Mapping[str, object]
) -> bool:
    """Whether a call may change an array that it is given."""
    if type(function) is np.ufunc:
        return len(args) > function.nin or "out" in kwargs
    return id(function) not in _READING


def is_seeded(title: str, args: tuple[object, ...]) -> bool:
    """Whether the call makes a generator of NumPy's from a seed."""
    return bool(_SEEDED.fullmatch(title) and args) and args[0] is not None


def objection_to(title: str) -> str:
    """Why a call of a function that is not pure cannot be replayed."""
    name = re.sub(r"\b(_\w+|builtins)\.", "", title)
    if _RANDOM.fullmatch(title):
        return f"{name} draws random numbers"
    if title.startswith(("time.", "datetime.")):
        return f"{name} reads the clock"
    return f"it calls {name}, which may read or change anything"
