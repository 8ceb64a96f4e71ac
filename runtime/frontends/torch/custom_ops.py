"""lanefuse in `torch.ops`: each op of a package, and the two that run a Program.

Both kinds have symbolic sizes, and mean the same in any process.
"""

import functools
import inspect
import json
import math
import sys
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import torch
from torch.fx.experimental.proxy_tensor import get_proxy_mode

from lanefuse.generated.model import Op

from ...arrays.tensor import Tensor
from ...arrays.torch_tensors import has_no_memory, refuse_tangent
from ...core import nesting
from ...core.dtypes import as_dtype
from ...tracing.fuse import FusedBuiltin
from . import namespaces, shapes
from .autograd import forward
from .nodes import hint
from .programs import Program

_Kernel = Callable[..., Any]


def define(name: str, schema: str, kernels: dict[str, _Kernel], fake: _Kernel) -> Any:
    """Defines an op, which lasts until its namespace is reset."""
    namespace, _, op = name.partition("::")
    library = namespaces.library_of(namespace)
    library.define(op + schema, tags=[torch.Tag.pt2_compliant_tag])
    for key, kernel in kernels.items():
        library.impl(op, torch.compiler.disable(kernel), key)
    torch.library.register_fake(name, fake, lib=library)
    return getattr(getattr(torch.ops, namespace), op).default


def _needs_gradient(arguments: object) -> bool:
    tensors = [x for x in nesting.leaves(arguments) if isinstance(x, torch.Tensor)]
    for tensor in tensors:
        refuse_tangent(tensor)
    return torch.is_grad_enabled() and any(x.requires_grad for x in tensors)


class TorchOp(NamedTuple):
    """An op's function as a torch op. That returns no tensor that it writes."""

    op: Op
    function: Callable[..., Any]
    parameters: dict[str, inspect.Parameter]
    written: list[str]

    @classmethod
    def of(cls, package: str, name: str) -> "TorchOp | None":
        functions, ops = (sys.modules[f"{package}.{x}"] for x in ("functions", "ops"))
        if name not in functions.__all__:
            return None
        function, is_in_place = getattr(functions, name), name not in ops.OPS
        op = ops.OPS[name[:-1] if is_in_place else name]
        parameters = dict(inspect.signature(function).parameters)
        first = next(iter(parameters))
        is_destination = all(first != role.name for role in op.parameters)
        written = [result.into for result in op.results if result.into]
        if is_in_place or is_destination:
            written.append(first)
        return cls(op, function, parameters, written)

    def define(self, name: str) -> None:
        def under_autograd(*args: Any, **kwargs: Any) -> Any:
            if _needs_gradient((args, kwargs)):
                return self.run(*args, **kwargs)
            with torch._C._AutoDispatchBelowAutograd():
                return defined(*args, **kwargs)

        def below_autograd(*args: Any, **kwargs: Any) -> Any:
            with torch.no_grad():
                return self.run(*args, **kwargs)

        # A compiled graph runs without autocast, so it must hold a call that says its dtype.
        kernels = dict.fromkeys(("AutocastCPU", "AutocastCUDA"), self.run)
        kernels |= {
            "Autograd": under_autograd,
            "CompositeExplicitAutograd": below_autograd,
        }
        defined = define(name, self.schema(), kernels, below_autograd)
        _defined[defined] = self

    def schema(self) -> str:
        declared = []
        for name, parameter in self.parameters.items():
            if parameter.kind is parameter.KEYWORD_ONLY and "*" not in declared:
                declared.append("*")
            kind, default = self._type_of(name), parameter.default
            if default is parameter.empty:
                declared.append(f"{kind} {name}")
            elif self._has_no_literal(name) or default is None:
                declared.append(f"{kind}? {name}=None")
            else:
                text = json.dumps(default) if isinstance(default, str) else default
                declared.append(f"{kind}{'?' * (name == 'axis')} {name}={text}")
        names = [result.name for result in self.op.outputs if self._returns(result)]
        returns = ", ".join(f"Tensor {name}".strip() for name in names)
        return f"({', '.join(declared)}) -> ({returns})"

    def run(self, /, *args: Any, **kwargs: Any) -> Any:
        made = self.call(*args, **kwargs)
        return nesting.map_leaves(made, lambda x: x if x is None else x.contiguous())  # type: ignore[attr-defined]

    def call(self, /, *args: Any, **kwargs: Any) -> Any:
        """Calls the function with the torch op's arguments."""
        given = dict(zip(self.parameters, args, strict=False)) | kwargs
        named = {
            name: value
            for name, value in given.items()
            if not (value is None and self._has_no_literal(name))
        }
        if isinstance(axis := named.get("axis"), list | tuple):
            named["axis"] = axis[0] if len(axis) == 1 else tuple(axis)
        pairs = self.op.paired(self.function(**named))
        made = tuple([value for result, value in pairs if self._returns(result)])
        return made if made[1:] else made[0] if made else None

    def arguments(self, operands: Any, attrs: Any, **options: Any) -> Any:
        """The torch op's arguments for a call of the op, or None if its schema does not take them."""
        op = self.op
        named = dict(zip((role.name for role in op.parameters), operands, strict=True))
        named |= dict(zip((attr.name for attr in op.attrs), attrs, strict=True))
        found = {}
        for name, value in (options | named).items():
            if value is None and name != "axis" or name not in self.parameters:
                continue
            kind = self._type_of(name)
            if kind.startswith("Tensor") != isinstance(value, torch.Tensor):
                return None
            if kind == "ScalarType":
                value = getattr(torch, as_dtype(value).numpy.name)
            elif kind in ("Scalar", "SymInt") and not isinstance(value, _NUMBERS[kind]):
                return None
            found[name] = value
        return found

    def _returns(self, result: Any) -> bool:
        return not (result.into if self.op.results else self.written)

    def _has_no_literal(self, name: str) -> bool:
        default = self.parameters[name].default
        return isinstance(default, float) and not math.isfinite(default)

    def _type_of(self, name: str) -> str:
        if name in self.written:
            return f"Tensor(a{self.written.index(name)}!)"
        for role in self.op.parameters:
            if role.name == name and role.is_scalar:
                return "SymInt" if role.is_integer else "Scalar"
        for attr in self.op.attrs:
            if attr.name == name:
                return "str" if attr.choices else "ScalarType"
        is_input = any(role.name == name for role in self.op.parameters)
        return "Tensor" if is_input else _OPTIONS[name]


_OPTIONS = {"axis": "int[1]", "keepdims": "bool", "dtype": "ScalarType"}
_NUMBERS = {"SymInt": (int, torch.SymInt), "Scalar": (int, float, torch.SymInt)}
_defined: dict[Any, TorchOp] = {}


def is_ours(target: Any) -> bool:
    return target is CALL or target in _defined


def translation_of(target: Any) -> Callable[..., Any] | None:
    """What records one of these torch ops in a trace, unless it writes."""
    if target is CALL:
        return _recorded
    found = _defined.get(target)
    return found.call if found and not found.written else None


def _recorded(text: str, tensors: Any, integers: Any) -> list[Tensor]:
    if Program.of(text).held is not None:
        raise ValueError("it reads arrays that are not in the graph")
    return _function(text)([*tensors], [], integers)


@functools.lru_cache(256)
def _function(text: str) -> FusedBuiltin[list[Tensor]]:
    return FusedBuiltin(Program.of(text).record, is_dynamic=True)


def _dense(tensors: Sequence[Any]) -> list[Any]:
    return [x if x is None else x.detach().contiguous() for x in tensors]


def _call(text: str, tensors: list[torch.Tensor], integers: list[int]) -> Any:
    # The program says which steps have no gradient.
    with torch.no_grad():
        held = Program.of(text).arrays_held()
        return _function(text)(_dense(tensors), held, integers)


def _call_without_values(text: str, tensors: Any, integers: Any) -> Any:
    return shapes.empty_results(Program.of(text), tensors, integers)


def _call_under_autograd(text: str, tensors: Any, integers: Any) -> Any:
    if not _needs_gradient(tensors):
        with torch._C._AutoDispatchBelowAutograd():
            return CALL(text, tensors, integers)
    # Backward may read a tensor that the caller is about to write.
    written = Program.of(text).written
    tensors = [x.clone() if at in written else x for at, x in enumerate(tensors)]
    if get_proxy_mode() or any(map(has_no_memory, tensors)):
        return [*_Call.apply(text, integers, *tensors)]
    return _function(text)(tensors, Program.of(text).arrays_held(), integers)


class _Call(torch.autograd.Function):  # type: ignore[misc]
    """A call in a graph. What a trace would save depends on its sizes, so this saves the inputs."""

    @staticmethod
    def forward(context: Any, text: str, integers: Any, *tensors: Any) -> Any:
        with torch._C._AutoDispatchBelowAutograd():
            made = CALL(text, [*tensors], integers)
        program, wanted = Program.of(text), [x.requires_grad for x in tensors]
        context.given = text, integers, wanted
        context.save_for_backward(*tensors)
        context.set_materialize_grads(False)
        with shapes.dry_run(program, tensors) as arrays:
            inert = _forward(program, wanted, *arrays, [*map(hint, integers)])[0].inert
        context.mark_non_differentiable(*[made[at] for at in inert if at < len(made)])
        return tuple(made)

    @staticmethod
    @torch.autograd.function.once_differentiable  # type: ignore[untyped-decorator]
    def backward(context: Any, *grads: Any) -> Any:
        (text, integers, wanted), tensors = context.given, context.saved_tensors
        program = Program.of(text)
        with shapes.dry_run(program, tensors) as arrays:
            seeds = [None if x is None else shapes.stand_in(x) for x in grads]
            found = _gradients(program, wanted, *arrays, [*map(hint, integers)], seeds)
        reached = [gradient is not None for gradient in found]
        made = iter(BACKWARD(text, [*tensors], integers, reached, [*grads]))
        return None, None, *[None if x is None else next(made) for x in found]


def _forward(program: Program, wanted: Any, tensors: Any, held: Any, sizes: Any) -> Any:
    def record(seen: Any) -> object:
        return program.record(*seen)

    return forward(record, (tensors, held, sizes), True, [*wanted, *[None] * len(held)])


def _gradients(
    program: Program, wanted: Any, tensors: Any, held: Any, sizes: Any, grads: Any
) -> list[Tensor | None]:
    """Records a program and then its backward. Gives each tensor's gradient, or None."""
    call, *made = _forward(program, wanted, tensors, held, sizes)
    numbered = [*tensors, *held, *made]
    saved = [numbered[at] for at in call.saved.values()]
    seeds = [*grads, *[None] * (len(made) - len(grads))]
    found = dict(zip(call.inputs, call.backward(*saved, *seeds), strict=True))
    gradients = map(found.get, range(len(tensors)))
    return [None if x is None else x.clone() for x in gradients]


@functools.lru_cache(256)
def _gradient_function(text: str) -> FusedBuiltin[Any]:
    return FusedBuiltin(
        functools.partial(_gradients, Program.of(text)), is_dynamic=True
    )


def _backward(text: str, tensors: Any, integers: Any, wanted: Any, grads: Any) -> Any:
    held = Program.of(text).arrays_held()
    made = _gradient_function(text)(
        wanted, _dense(tensors), held, integers, _dense(grads)
    )
    return [
        torch.zeros(x.shape, dtype=x.dtype, device=x.device) if grad is None else grad
        for x, grad, is_wanted in zip(tensors, made, wanted, strict=True)
        if is_wanted
    ]


def _backward_without_values(
    _: str, tensors: Any, __: Any, wanted: Any, ___: Any
) -> Any:
    pairs = zip(tensors, wanted, strict=True)
    return [x.new_empty(x.shape) for x, is_wanted in pairs if is_wanted]


CALL = define(
    "lanefuse::call",
    "(str program, Tensor[] tensors, SymInt[] integers) -> Tensor[]",
    {"CompositeExplicitAutograd": _call, "Autograd": _call_under_autograd},
    _call_without_values,
)
BACKWARD = define(
    "lanefuse::call_backward",
    "(str program, Tensor[] tensors, SymInt[] integers, bool[] wanted, Tensor?[] grads) -> Tensor[]",
    {"CompositeExplicitAutograd": _backward},
    _backward_without_values,
)
