"""A fused call as the list of public calls that it made, which a saved torch program holds as JSON.

This is stored data. A step names only what users and generated packages name, so it does not
depend on how lanefuse records or plans. It holds for any sizes that meet its own conditions.
"""

import functools
import json
import operator
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pkgutil import resolve_name
from typing import Any, NamedTuple

import numpy as np
import torch

from lanefuse.generated import link
from lanefuse.generated.model import Op

from ...arrays import interop
from ...arrays.foreign import NUMPY
from ...arrays.library import TENSORS
from ...arrays.tensor import Tensor
from ...arrays.torch_tensors import TORCH
from ...core import nesting, symbols
from ...core.dtypes import DType
from ...tracing.recorder import recording
from .ambiguous import plain
from .autograd import grad_mode

FORMAT = 1
ORIGINS = {"torch": TORCH, "numpy": NUMPY, "lanefuse": TENSORS}


class Unstorable(Exception):
    """A call did something that no step can say."""


def _require(condition: object) -> None:
    if not condition:
        raise ValueError(
            "a fused function in torch's graph would take another branch for these sizes"
        )


# By name: the operation of a symbol, and the same on any kind of number.
ARITHMETIC: dict[str, tuple[object, Callable[..., Any]]] = {
    "size": (None, lambda x, axis: x.shape[axis]),
    "float": (symbols.exact_float, lambda whole: whole * 1.0),
    "same": (symbols.same_bits, symbols.same_bits),
    "max": (symbols.sym_max, symbols.sym_max),
    "min": (symbols.sym_min, symbols.sym_min),
    "require": (symbols.require, _require),
    "refuse": (symbols.refuse, lambda condition: _require(not condition)),
}
for _name in "add", "sub", "mul", "floordiv", "mod", "truediv", "pow", "eq", "lt", "le":
    ARITHMETIC[_name] = (getattr(operator, _name),) * 2


class Mode(NamedTuple):
    """torch's settings during a step."""

    has_grad: bool
    autocast: dict[str, str]  # by the type of device
    default_dtype: str

    @classmethod
    def now(cls) -> "Mode":
        kinds = filter(torch.is_autocast_enabled, ("cpu", "cuda"))
        autocast = {kind: name_of(torch.get_autocast_dtype(kind)) for kind in kinds}
        default = name_of(torch.get_default_dtype())
        return cls(torch.is_grad_enabled(), autocast, default)

    @contextmanager
    def active(self) -> Iterator[None]:
        outer = Mode.now()
        with ExitStack() as stack:
            stack.enter_context(grad_mode(self.has_grad and outer.has_grad))
            stack.enter_context(torch._C.DisableTorchFunction())
            for kind in {*self.autocast, *outer.autocast}:
                dtype = kind in self.autocast and resolve_name(self.autocast[kind])
                stack.enter_context(torch.autocast(kind, dtype or None, bool(dtype)))
            if self.default_dtype != outer.default_dtype:
                torch.set_default_dtype(resolve_name(self.default_dtype))
                stack.callback(
                    torch.set_default_dtype, resolve_name(outer.default_dtype)
                )
            stack.enter_context(torch._C._EnableTorchFunction())
            yield


class Step(NamedTuple):
    """One call. The number that it gives, or each tensor in its result, is the program's next value."""

    # A "function" of lanefuse, "torch" or "numpy"; a tensor's "method" or "attribute"; or "arithmetic".
    kind: str
    name: str
    args: list[Any]
    kwargs: dict[str, Any]
    mode: Mode | None = None
    value_count: int = 1

    def function(self) -> Callable[..., Any]:
        """The step as code that was written for torch would make it."""
        match self.kind:
            case "arithmetic":
                return ARITHMETIC[self.name][1]
            case "attribute":
                return operator.attrgetter(self.name)
            case "method":
                return lambda x, /, *args, **kw: getattr(x, self.name)(*args, **kw)
        return resolve_name(self.name)  # type: ignore[no-any-return]

    def perform(self, args: Any, kwargs: Any) -> Any:
        """Records the step on tensors."""
        function, recorder = self.function(), recording()
        if self.mode is None:
            return function(*args)
        was_running, recorder.runs_user_code = recorder.runs_user_code, True
        try:
            with self.mode.active():
                if self.kind in ("torch", "numpy"):
                    return getattr(link, f"call_{self.kind}")(function, args, kwargs)
                return function(*args, **kwargs)
        finally:
            recorder.runs_user_code = was_running


# By a random number, the arrays that a program reads and that are in no graph of torch's.
held_arrays: dict[int, list[Any]] = {}


class Program(NamedTuple):
    """It takes tensors and integers. It gives its results, and then each written tensor's new value."""

    origins: list[str]  # for each tensor, the library whose array it stands for
    dtypes: list[str]  # and its dtype, which the function may have looked at
    written: list[int]
    steps: list[Step]
    results: list[Any]
    held: int | None  # its key in `held_arrays`

    def text(self) -> str:
        return json.dumps({"format": FORMAT, **self._asdict()}, separators=(",", ":"))

    @staticmethod
    @functools.lru_cache(256)
    def of(text: str) -> "Program":
        fields = json.loads(text)
        if (version := fields.pop("format")) > FORMAT:
            raise RuntimeError(
                f"this program has a fused call of format {version}, and this lanefuse "
                f"reads up to {FORMAT}; upgrade lanefuse"
            )
        steps = [Step(*step) for step in fields.pop("steps")]
        steps = [step._replace(mode=step.mode and Mode(*step.mode)) for step in steps]
        return Program(steps=steps, **fields)

    def arrays_held(self) -> list[Any]:
        if self.held is not None and self.held not in held_arrays:
            raise RuntimeError(
                "a fused call in this graph reads an array that torch cannot save, "
                "so it runs only in the process that traced it"
            )
        return held_arrays.get(self.held, [])  # type: ignore[arg-type]

    def record(self, tensors: list[Tensor], held: Any, sizes: Any) -> list[Tensor]:
        """Records the program. It writes no argument, and each result has memory of its own."""
        recording().caller = TORCH
        tensors = [
            x.clone() if at in self.written else x for at, x in enumerate(tensors)
        ]
        results = self.evaluate(self.seen(tensors), held, sizes, Step.perform)
        return [interop.with_origin(x.clone(), TORCH) for x in results]

    def seen(self, tensors: Sequence[Tensor]) -> list[Tensor]:
        for x, traced in zip(tensors, self.dtypes, strict=True):
            if x.dtype.name != traced:  # An exported program does not check this.
                message = (
                    f"a fused call was traced for {traced} arrays, and not {x.dtype}"
                )
                raise TypeError(message)
        pairs = zip(tensors, self.origins, strict=True)
        return [interop.with_origin(x, ORIGINS[origin]) for x, origin in pairs]

    def evaluate(
        self, tensors: list[Tensor], held: Any, sizes: Any, perform: Callable[..., Any]
    ) -> list[Tensor]:
        frame = {"tensor": tensors, "held": held, "integer": sizes, "value": []}
        for step in self.steps:
            args, kwargs = _decoded([step.args, {"dict": step.kwargs}], frame)
            made = perform(step, tuple(args), kwargs)
            values = [made] if step.mode is None else tensors_in(made)
            _require(len(values) == step.value_count)
            frame["value"] += values
        return [*_decoded(self.results, frame), *(tensors[at] for at in self.written)]


def tensors_in(value: object) -> list[Tensor]:
    return [leaf for leaf in nesting.leaves(value) if isinstance(leaf, Tensor)]


def mapped(value: Any, function: Callable[[Any], Any]) -> Any:
    """Maps the leaves of arguments, the bounds of slices too."""
    if isinstance(value := plain(value), slice):
        return slice(*mapped((value.start, value.stop, value.step), function))
    if isinstance(value, dict):
        return {key: mapped(item, function) for key, item in value.items()}
    if isinstance(value, list | tuple):
        items = [mapped(item, function) for item in value]
        return items if isinstance(value, list) else tuple(items)
    return function(value)


def encoded(value: Any, reference: Callable[[Any], Any]) -> Any:
    """An argument as JSON. `reference` encodes each array and symbol."""
    if type(value) is symbols.Symbol or interop.is_array(value):
        return reference(value)

    def items(*parts: object) -> list[Any]:
        return [encoded(part, reference) for part in parts]

    match value:
        case np.generic():
            return {"scalar": items(type(value), value.item())}
        case None | bool() | int() | float() | str():
            return value
        case list():
            return items(*value)
        case tuple():
            return {"tuple": items(*value)}
        case slice():
            return {"slice": items(value.start, value.stop, value.step)}
        case range():
            return {"range": [value.start, value.stop, value.step]}
        case complex():
            return {"complex": [value.real, value.imag]}
        case np.dtype():
            return {"dtype": items(value.type)}
        case torch.device():
            return {"device": [str(value)]}
    return {"named": [name_of(value)]}


def _decoded(data: Any, frame: dict[str, Any]) -> Any:
    if isinstance(data, list):
        return [_decoded(item, frame) for item in data]
    if not isinstance(data, dict):
        return data
    ((tag, parts),) = data.items()
    if tag == "dict":
        return {key: _decoded(item, frame) for key, item in parts.items()}
    return frame[tag][parts] if tag in frame else _MAKERS[tag](*_decoded(parts, frame))


def name_of(value: Any) -> str:
    """The name under which a function, a dtype or an op is found in any process."""
    for name in _names_for(value):
        try:
            if resolve_name(name) == value:
                return name
        except (AttributeError, ImportError, ValueError):
            continue
    raise Unstorable(f"it uses {value!r}, which has no public name")


def _names_for(value: Any) -> Iterator[str]:
    if isinstance(value, Op):
        yield f"{value.package}.ops:{value.name.upper()}_OP"
    elif isinstance(value, DType):
        yield f"lanefuse:{value.name}"
        if value.category == "block":
            yield f"{value.block.package}:{value.name}"
    elif isinstance(value, torch.dtype | torch.memory_format | torch.layout):
        yield str(value).replace(".", ":")
    elif value is ... or any(value is kind for kind in (bool, int, float, complex)):
        yield f"builtins:{getattr(value, '__name__', 'Ellipsis')}"
    elif callable(value) and (name := getattr(value, "__name__", "")):
        if isinstance(owner := getattr(value, "__self__", None), np.ufunc):
            name = f"{owner.__name__}.{name}"
        yield from (home + name for home in _HOMES)
        yield str(torch.overrides.resolve_name(value)).replace(".", ":", 1)


_HOMES = (
    *("lanefuse:", "lanefuse.generated.link:", "torch:", "torch:Tensor."),
    *("torch:nn.functional.", "numpy:", "numpy:ndarray.", "numpy:linalg."),
    *("ml_dtypes:", "scipy.special:"),
)
_MAKERS: dict[str, Callable[..., Any]] = {
    "complex": complex,
    "device": torch.device,
    "dtype": np.dtype,
    "named": resolve_name,
    "range": range,
    "scalar": operator.call,
    "slice": slice,
    "tuple": lambda *items: items,
}
