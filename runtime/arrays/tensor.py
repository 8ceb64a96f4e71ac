"""Tensor: a strided view of device memory, or of a value that is being traced."""

import pkgutil
import sys
from collections.abc import Callable, Iterator, Sequence
from numbers import Number
from operator import attrgetter
from typing import Any, Self

import numpy as np

from lanefuse.generated import functions, link
from lanefuse.generated.model import Op
from lanefuse.generated.ops import CAST_OP, STORE_OP

from ..backends import devices, faults
from ..backends.allocator import Allocator, Memory
from ..backends.pointer import Pointer
from ..core import host, nesting, views
from ..core.dtypes import DType, as_dtype, bool_
from ..core.errors import error_context
from ..core.float_modes import default_float_modes
from ..core.host import HostArray
from ..core.layout import Layout, Shape, as_integers, as_shape, contiguous, shared
from ..core.overlap import overlaps_itself
from ..core.strided import Strided
from ..core.symbols import hint, known_in
from . import dlpack, subclasses
from .origins import IMMUTABLE, is_number, is_numpys, is_numpys_array, is_scalar
from .pending import Origin, Pending, TraceError, current, origin_in_trace
from .protocols import Protocols

_SEQUENCES = {list, tuple}


class Tensor(Strided, Protocols):
    """An N-dimensional array on a device. Make one with `asarray`, `empty` and their kin."""

    __slots__ = ()

    def __init__(
        self,
        memory: Memory,
        layout: Layout,
        offset: int = 0,
        capacity: int | None = None,
    ) -> None:
        if type(layout) is not Layout:
            raise TypeError("Tensor is not called directly; use lanefuse.asarray")
        self._memory = memory
        self._layout = layout
        self._offset = offset
        self._capacity = capacity  # the bytes that it owns; None for a view
        self._origin: Origin | None = None

    @property
    def shape(self) -> Shape:
        return self._layout.shape

    @property
    def ndim(self) -> int:
        return len(self._layout.shape)

    @property
    def size(self) -> int:
        return self._layout.size

    @property
    def dtype(self) -> DType:
        return self._layout.dtype

    @property
    def device(self) -> str:
        return self._layout.device

    @property
    def itemsize(self) -> int:
        return self._layout.dtype.itemsize

    @property
    def nbytes(self) -> int:
        return self._layout.nbytes

    # Reading

    def numpy(self) -> HostArray:
        """The values: shared on the CPU, else a copy. Block types give rows of bytes."""
        values = to_host(self)
        self._pin()
        is_view = self.device == devices.CPU and 0 in values.strides
        if is_view and overlaps_itself(self._layout.as_elements()):
            values.flags.writeable = False
        return values

    def tobytes(self) -> bytes:
        return to_host(self).tobytes()

    def item(self) -> Any:
        if self.size != 1:
            raise ValueError(f"a tensor of shape {self.shape} is not a single value")
        with default_float_modes():
            return to_host(self).item()

    def __bool__(self) -> bool:
        try:
            return bool(self.item())
        except TraceError:
            if type(self._memory) is not Pending or self._memory.trace is None:
                raise
            raise TraceError(
                "a traced value has no truth until its trace ends, so `if`, `while`, `and`, `or` and `not` cannot test it; "
                "choose with where(), and combine conditions with & and |, or use jit in place of fuse"
            ) from None

    def __int__(self) -> int:
        return int(self.item())

    def __float__(self) -> float:
        return float(self.item())

    def __complex__(self) -> complex:
        return complex(self.item())

    def __index__(self) -> int:
        if self.shape or self.dtype.category != "int":
            raise TypeError(
                f"a {self.dtype} tensor of shape {self.shape} is not one integer"
            )
        return int(self)

    def __dlpack__(
        self,
        *,
        stream: object = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
        **options: object,
    ) -> Any:
        copies_gpu = copy and self.device != devices.CPU
        if copies_gpu and dl_device in (None, self.__dlpack_device__()):
            # CuPy copies only to the host.
            capsule = self.clone().__dlpack__(stream=stream, max_version=max_version)
            return dlpack.marked_as_copied(capsule)
        self._pin()
        newer = {"max_version": max_version, "dl_device": dl_device, "copy": copy}
        # Older CuPy takes only the stream.
        given = {name: value for name, value in newer.items() if value is not None}
        options |= given | {"stream": stream}
        return dlpack.export(self._readable(), self._offset, self._layout, options)

    def __dlpack_device__(self) -> tuple[int, int]:
        return dlpack.device_code(self.device)

    @property
    def __cuda_array_interface__(self) -> dict[str, object]:
        if not self._layout.device.startswith("cuda"):
            raise AttributeError("__cuda_array_interface__")
        allocator, memory = self._allocator, self._readable()
        array: Any = allocator.native_array(memory, self._offset, self._layout)
        with allocator.natively([]):  # for the stream that it names
            return dict(array.__cuda_array_interface__)

    def __repr__(self) -> str:
        try:
            values = np.array2string(to_host(self), separator=", ", prefix="Tensor(")
        except (TraceError, TypeError):
            values = "<traced>"
        shape = tuple(map(hint, self.shape))  # so that printing specialises no size
        return f"Tensor({values}, shape={shape}, dtype={self.dtype}, device={self.device!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        # This layer cannot import the public function.
        from_bytes = pkgutil.resolve_name("lanefuse:from_bytes")
        return from_bytes, (self.tobytes(), self.shape, self.dtype, self.device)

    # Copying

    def clone(self) -> "Tensor":
        """A contiguous copy."""
        copy = new_tensor(contiguous(self.shape, self.dtype, self.device))
        return _like(self, link.apply(STORE_OP, (self,), (), copy))

    def astype(self, dtype: object, copy: bool = True) -> "Tensor":
        """A contiguous copy in another dtype; see `cast`."""
        if as_dtype(dtype) is self.dtype:
            return self.clone() if copy else self
        with error_context("astype"):
            if current.recorder and is_numpys(self):
                return link.call_numpy(np.ndarray.astype, (self, dtype), {})  # type: ignore[return-value]
            return _like(self, link.apply(CAST_OP, (self,), (dtype,), None))

    def conj(x) -> "Tensor":  # type: ignore[override]
        """The complex conjugates. NumPy's real array is its own."""
        return x.conjugate() if is_numpys(x) else functions.conj(x)

    def to(self, device: str) -> "Tensor":
        """This tensor if it is on that device already, else a copy there."""
        device = devices.resolve(device)
        if device == self.device:
            return self
        layout = contiguous(self.shape, self.dtype, device)
        if not self._layout.is_contiguous:
            return from_host(to_host(self), layout)
        self._readable()
        moved = allocate(layout)
        if self.size:
            source, size = first_element(self), self.nbytes
            moved._allocator.copy_between(moved._memory, self._allocator, source, size)
        return moved

    def to_device(self, device: str, *, stream: None = None) -> "Tensor":
        """`to`, under the array API standard's name."""
        if stream is not None:
            raise ValueError("to_device: takes no stream")
        return self.to(device)

    # Views

    def __getitem__(self, key: Any) -> "Tensor":
        items = key if isinstance(key, tuple) else (key,)
        found = view_of(self, items) if is_basic(items) else link.get_items(self, items)
        if found._layout.shape or any(item is ... for item in items):
            return found
        # NumPy gives a scalar, which a later write must not change.
        return found.clone()._as_result() if is_numpys(found) else found

    @property
    def real(self) -> "Tensor":
        """A view of the real parts, which of a real tensor are its elements."""
        return _like(self, real_views(self[...])[0])

    @real.setter
    def real(self, value: Any) -> None:
        self.real[...] = value

    @property
    def imag(self) -> "Tensor":
        """A view of the imaginary parts, or for a real tensor, zeros."""
        is_complex = self.dtype.category == "complex"
        return _like(self, real_views(self)[1] if is_complex else functions.imag(self))

    @imag.setter
    def imag(self, value: Any) -> None:
        if self.dtype.category != "complex":
            raise TypeError(f"{self.dtype} has no imaginary part to write")
        self.imag[...] = value

    def __len__(self) -> int:
        if not (shape := self._layout.shape):
            raise TypeError("a 0-d tensor has no length")
        return shape[0]

    def __iter__(self) -> Iterator["Tensor"]:
        return (self[index] for index in range(len(self)))

    def reshape(self, *shape: Any) -> "Tensor":
        """A view in another shape where strides allow that, else a copy."""
        given = as_integers(shape[0] if len(shape) == 1 else shape)
        sizes = views.complete_shape(self._layout, given)
        if current.recorder and current.recorder.runs_user_code and is_permuted(self):
            return link.call_numpy(np.reshape, (self, sizes), {})  # type: ignore[return-value]
        layout = views.reshape(self._layout, sizes)
        if layout:
            return relaid(self, layout)
        copy = self.clone().reshape(sizes)
        if current.recorder:
            current.recorder.note_reshape(self, copy)
        return copy

    def transpose(self, *axes: Any) -> "Tensor":
        """A view with the axes in the given order, or reversed, as in NumPy."""
        given = axes[0] if len(axes) == 1 else axes or range(self.ndim)[::-1]
        order = as_integers(given)
        return relaid(self, views.transpose(self._layout, order))

    @property
    def T(self) -> "Tensor":
        return self.transpose()

    # Writing

    def __setitem__(self, key: Any, value: Any) -> None:
        if is_scalar(self):
            raise TypeError(IMMUTABLE)
        if type(value) in _SEQUENCES and any(map(is_traced, nesting.leaves(value))):
            value = _stacked(value)
        if isinstance(value, list | tuple):
            values = host.from_data(value, np.asarray(value), self.dtype)
            value = from_host(values, contiguous(values.shape, self.dtype, self.device))
        items = key if isinstance(key, tuple) else (key,)
        with error_context("assignment"):
            if is_basic(items):
                self._apply(STORE_OP, (value,), (), view_of(self, items))
            else:
                link.set_items(self, items, value)

    def zero_(self) -> Self:
        """Set every byte of every element to zero."""
        elements = Tensor(self._memory, self._layout.as_elements(), self._offset)
        with error_context("zero_"):
            self._apply(STORE_OP, (0,), (), elements)
        return self

    def resize(self, shape: Any, dtype: object = None) -> Self:
        """Take a new shape, keeping the leading bytes; any further ones are unspecified.

        The storage stays while the new size fits, unless a view, an export or a handle
        still uses it. Those keep the old storage, and this tensor gets new.
        """
        element = self.dtype if dtype is None else as_dtype(dtype)
        layout = contiguous(as_shape(shape), element, self.device)
        if self._capacity is None:
            raise ValueError(
                f"resize: this tensor of shape {self.shape} is a view; clone it first"
            )
        self._readable()
        # One reference is this tensor's, and one is the argument's.
        if layout.nbytes > self._capacity or sys.getrefcount(self._memory) > 2:
            allocator = self._allocator
            memory = allocator.allocate(layout)
            if common := min(self.nbytes, layout.nbytes):
                allocator.copy_between(memory, allocator, self._memory, common)
            self._memory, self._capacity = memory, layout.nbytes
        self._layout = layout
        return self

    def _apply(
        self,
        op: Op,
        operands: tuple[Any, ...],
        attrs: tuple[object, ...] = (),
        into: "Tensor | None" = None,
    ) -> Self:
        if not current.recorder:
            return link.apply(op, operands, attrs, into)  # type: ignore[return-value]
        if not _SEQUENCES.isdisjoint(map(type, operands)):
            operands = tuple(map(_stacked, operands))
        if into is not None and (op is STORE_OP or not is_scalar(into)):
            return link.apply(op, operands, attrs, into)  # type: ignore[return-value]
        # `+=` replaces a scalar. Python's operators on its numbers give another.
        made: Any = link.apply(op, operands, attrs, None)
        is_array = made._layout.shape
        return made if is_array else made._as_result(all(map(is_number, operands)))  # type: ignore[no-any-return]

    def __pow__(self, other: Any) -> Self:
        """NumPy's `array ** 2` is its `square`, which of bools is int8 where `power` is int64."""
        is_bools = self._layout.dtype is bool_ and is_numpys_array(self)
        if is_bools and other.__class__ is int and other == 2:
            return functions.square(self)
        return super().__pow__(other)

    def _as_result(self, as_number: bool = False) -> "Tensor":
        origin = current.recorder and not self._layout.shape and origin_in_trace(self)
        if origin and origin.library.has_scalars:
            return set_origin(alias_of(self), Origin(*origin[:2], True, as_number))
        return self

    def _takes(self, other: object) -> bool:
        if type(other) is not np.ndarray:
            subclasses.refuse_overriding(type(other), subclasses.OPERATORS)
        if isinstance(other, Tensor) or hasattr(other, "shape"):
            return True
        if type(other) in _SEQUENCES and is_numpys_array(self):
            return True
        # Python would go on to compare identities, or to repeat or extend a list.
        is_numeric = isinstance(other, Sequence | Number) or hasattr(other, "__array__")
        if is_numeric and not isinstance(other, str | bytes):
            raise TypeError(
                f"a tensor's operators take arrays and numbers, not {type(other).__name__}; "
                "convert it with asarray"
            )
        return False

    @property
    def _allocator(self) -> Allocator[Memory]:
        return devices.backend_for(self._layout.device).allocator

    def _pin(self) -> None:
        """Stops the memory's owner from moving it, which an export would not notice."""
        memory = resolve(self)
        if type(memory) is Pointer and memory.owner and self.device == devices.CPU:
            memory.owner.pin(memory)

    def _readable(self) -> Memory:
        memory, recorder = resolve(self), current.recorder
        elements = self._layout.as_elements()
        if recorder and recorder.has_written(address_of(self), elements):
            raise TraceError(
                "this trace writes the tensor, so it cannot be read until the trace ends"
            )
        if faults.unread:
            faults.check(self._layout.device)
        return memory


# The rest of the runtime sees inside a tensor through these, and users do not.

layout_of: Callable[[Tensor], Layout] = attrgetter("_layout")
parts_of: Callable[[Tensor], tuple[Memory, Layout, int]]
parts_of = attrgetter("_memory", "_layout", "_offset")


def is_whole(tensor: Tensor) -> bool:
    """Whether the tensor owns its memory, and is no view."""
    return tensor._capacity is not None


def is_traced(value: object) -> bool:
    """Whether the value is a tensor whose values are still to come."""
    memory = value._memory if isinstance(value, Tensor) else None
    return type(memory) is Pending and memory.memory is None


def resolve(tensor: Tensor) -> Memory:
    """The tensor's real memory, where that now lies."""
    memory = tensor._memory
    if type(memory) is Pending:
        if memory.trace is not None:  # it may yet be written, or differentiated
            return memory.resolve()
        memory = tensor._memory = memory.resolve()
        tensor.__class__ = Tensor  # it no longer stands for another library's array
    elif type(memory) is Pointer and memory.owner:
        memory.owner.follow(memory)
    return memory


def first_element(tensor: Tensor) -> Memory:
    memory, offset = resolve(tensor), tensor._offset
    return tensor._allocator.advance(memory, offset) if offset else memory


def address_of(tensor: Tensor) -> int:
    return tensor._allocator.address(resolve(tensor)) + tensor._offset


def to_host(tensor: Tensor) -> HostArray:
    """The tensor's values, for a reader that keeps nothing and writes nothing."""
    return tensor._allocator.read(tensor._readable(), tensor._offset, tensor._layout)


def relaid(tensor: Tensor, layout: Layout, offset: int = 0) -> Tensor:
    """A view of the tensor's memory in another layout, `offset` bytes further on."""
    origin = origin_in_trace(tensor) if current.recorder else None
    if origin and origin.is_scalar and layout.dtype is tensor._layout.dtype:
        # A scalar cannot be written, so an array that is made of one is a copy.
        tensor = tensor.clone()
    start = tensor._offset + (0 if known_in(0, layout.shape) else offset)
    view = Tensor(tensor._memory, shared(layout), start)
    if origin:
        set_origin(view, Origin(*origin[:2]) if origin.is_scalar else origin)
    return view


def is_permuted(tensor: Tensor) -> bool:
    """Whether the tensor stands for a NumPy array whose axes lie in another order."""
    return type(memory := tensor._memory) is Pending and memory.is_permuted


def set_origin(tensor: Tensor, origin: Origin) -> Tensor:
    """Sets the origin of a tensor that nothing else holds yet."""
    tensor._origin, tensor.__class__ = origin, origin.library.tensor_class
    return tensor


def alias_of(tensor: Tensor) -> Tensor:
    """Another object for the same tensor, which stands for nothing else."""
    return Tensor(*parts_of(tensor), tensor._capacity)


def _like(model: Tensor, made: Tensor) -> Tensor:
    origin = origin_in_trace(model)
    return set_origin(made, origin) if origin else made


def is_basic(key: tuple[object, ...]) -> bool:
    """Whether the key selects a view: it holds no array, list or bool."""
    for item in key:
        if item.__class__ in (slice, int) or isinstance(item, np.integer):
            continue
        is_listed = isinstance(item, list | tuple | range | bool)
        if is_listed or isinstance(item, Tensor) or hasattr(item, "shape"):
            return False
    return True


def view_of(tensor: Tensor, key: object) -> Tensor:
    offset, layout = views.index(tensor._layout, key)
    return relaid(tensor, layout, offset)


def real_views(tensor: Tensor) -> list[Tensor]:
    """A complex tensor's real and imaginary parts, or else just the tensor."""
    if tensor._layout.dtype.category != "complex":
        return [tensor]
    layout = tensor._layout._replace(dtype=tensor._layout.dtype.real)
    return [relaid(tensor, layout), relaid(tensor, layout, layout.dtype.block_bytes)]


def allocate(layout: Layout) -> Tensor:
    memory = devices.backend_for(layout.device).allocator.allocate(layout)
    return Tensor(memory, layout, 0, layout.nbytes)


def new_tensor(layout: Layout) -> Tensor:
    """An empty tensor. In a trace, it gets memory only if it turns out to need some."""
    if not current.recorder:
        return allocate(layout)
    return Tensor(current.recorder.pending(layout), layout, 0, layout.nbytes)


def from_host(values: HostArray, layout: Layout) -> Tensor:
    tensor = allocate(layout)
    tensor._allocator.write(tensor._memory, 0, layout, values)
    return tensor


def from_buffer(view: memoryview, layout: Layout) -> Tensor:
    if view.nbytes != layout.nbytes:
        raise ValueError(
            f"from_bytes: {layout.dtype} of shape {layout.shape} takes {layout.nbytes} bytes, not {view.nbytes}"
        )
    tensor = allocate(layout)
    if view.nbytes:
        flat = np.frombuffer(view if view.c_contiguous else view.tobytes(), np.uint8)
        tensor._allocator.copy_in(tensor._memory, flat)
    return tensor


def _stacked(operand: Any) -> Any:
    """A list or a tuple as one array, which is traced if any of its items is."""
    if type(operand) not in _SEQUENCES:
        return operand
    if any(map(is_traced, nesting.leaves(operand))):
        return link.call_numpy(np.array, (operand,), {})
    return np.array(operand)


def _unpickle(data: bytes, shape: Shape, dtype: object, device: str) -> Tensor:
    """Loads an old pickle. Those name this function, so its name and arguments stay."""
    layout = contiguous(shape, as_dtype(dtype), devices.resolve(device))
    return from_buffer(memoryview(data), layout)
