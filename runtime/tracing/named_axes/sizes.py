"""Finds the size of each named axis, and checks what the op requires of them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from lanefuse.generated.model import Axes, Op

from ...core.layout import Shape, broadcast_shapes
from ...core.symbols import as_index


class Binding(NamedTuple):
    batch: Shape
    sizes: dict[str, int]  # an absent axis has none
    # The named axes that each input has. A number has none.
    inputs: list[list[str]]

    def present(self, names: Sequence[str]) -> list[str]:
        return [name for name in map(_plain, names) if name in self.sizes]

    def shape(self, names: Sequence[str]) -> Shape:
        return *self.batch, *(self.sizes[name] for name in self.present(names))


def axes_of(op: Op) -> Axes:
    assert op.axes or op.external
    return op.axes or Axes(op.external.inputs, (op.external.result,))  # type: ignore[union-attr]


def bind(op: Op, inputs: Sequence[object], attrs: Sequence[object]) -> Binding:
    axes, sizes = axes_of(op), dict[str, int]()
    owners: dict[str, str] = {}
    shapes: list[Shape] = [getattr(x, "shape", ()) for x in inputs[: len(axes.inputs)]]
    batches, named = [], []

    def listed() -> str:
        return " and ".join(str(shape) for shape in shapes if shape)

    for role, names, shape in zip(op.parameters, axes.inputs, shapes, strict=False):
        if len(shape) < len(names):
            is_optional = not shape and role.default is not None
            names = tuple([x for x in names if not (is_optional or x.endswith("?"))])
        if (count := len(shape) - len(names)) < 0:
            wanted = f"[..., {', '.join(names)}]"
            raise ValueError(f"shape {shape} has too few axes for {role.name}{wanted}")
        batches.append(shape[:count])
        named.append([*map(_plain, names)])
        for marked, name, size in zip(names, named[-1], shape[count:], strict=True):
            known = sizes.setdefault(name, size)
            owner = owners.setdefault(name, role.name)
            if (
                known is not size
                and (both := _common(known, size, marked != name)) is None
            ):
                raise ValueError(
                    f"in shapes {listed()}, the axis {name} is {known} in {owner} "
                    f"and {size} in {role.name}"
                )
            sizes[name] = size if known is size else both  # type: ignore[assignment]
    if (batch := broadcast_shapes(batches)) is None:
        raise ValueError(f"the leading axes of shapes {listed()} do not broadcast")
    _add_stated(op, axes, sizes, [*inputs[len(axes.inputs) :], *attrs])
    return Binding(batch, sizes, named)


def _plain(name: str) -> str:
    return name.removesuffix("?")


def _common(a: int, b: int, may_broadcast: bool) -> int | None:
    if not may_broadcast:
        return a if a == b else None
    shape = broadcast_shapes([(a,), (b,)])
    return shape[0] if shape else None


class _Sizes(dict[str, int]):
    """Computes a stated size when it is first read, so that an earlier condition can guard it."""

    def __init__(self, known: dict[str, int], compute: Callable[[str], int]) -> None:
        super().__init__(known)
        self._compute = compute

    def __missing__(self, axis: str) -> int:
        return self._compute(axis)


def _add_stated(op: Op, axes: Axes, sizes: dict[str, int], given: list[object]) -> None:
    def found() -> str:
        names = [role.name for role in op.parameters[len(axes.inputs) :]]
        facts = [f"size({axis}) is {size}" for axis, size in sizes.items()]
        pairs = zip(names, given, strict=False)
        return ", ".join([*facts, *(f"{name} is {value}" for name, value in pairs)])

    def stated(axis: str) -> int:
        if axis not in axes.sizes:  # it is absent
            return 1
        try:
            size = as_index(axes.sizes[axis](lazily, *given))
        except (ArithmeticError, TypeError):
            raise ValueError(
                f"size({axis}) is no whole number where {found()}"
            ) from None
        if size < 0:
            raise ValueError(f"size({axis}) would be {size} where {found()}")
        return size

    lazily = _Sizes(sizes, stated)
    for text, holds in axes.requires.items():
        try:
            is_met = holds(lazily, *given)
        except ArithmeticError:
            is_met = False
        if not is_met:
            raise ValueError(f"it requires {text}, but {found()}")
    sizes |= {axis: stated(axis) for axis in axes.sizes}
