"""Random programs of ops, views and in-place writes, over aliased inputs."""

from typing import Any, NamedTuple

import numpy as np

import lanefuse as lf
from lanefuse.generated.ops import OPS

from .oracle import FLOATS, cast
from .sampling import is_simple

# The sign of a computed NaN is unspecified, and copysign would make it visible.
LEFT_OUT = ("cast", "store", "copysign", "signbit")
COMPUTED = [
    op
    for op in OPS.values()
    if op.name not in LEFT_OUT
    and "float" in op.accepts
    and is_simple(op)
    and (op.name in lf.__all__ or "scalar" in op.name or op.reduces)
]
COMMON = [
    OPS[name]
    for name in ("add", "multiply", "subtract", "rms_norm", "layernorm", "softmax")
]
IN_PLACE = [OPS[name] for name in ("add", "multiply", "subtract")]


class Ref(NamedTuple):
    index: int


class Step(NamedTuple):
    kind: str  # op, view, cast, store, update, move or along
    detail: Any
    operands: tuple


class Program(NamedTuple):
    buffers: list
    # Views taken before the trace, so that its arguments overlap.
    aliases: list
    steps: list
    results: list
    # Whether those views are of copies instead.
    is_parted: bool = False

    def varied(self, seed):
        numbers = np.random.default_rng(seed)
        buffers = [
            cast(numbers.standard_normal(each.shape), lf.asarray(each).dtype)
            for each in self.buffers
        ]
        return self._replace(buffers=buffers, is_parted=seed in (1, 2, 3))


def view(array, how):
    name, argument = how
    if name == "index":
        return array[argument]
    return getattr(array, name)(argument)


def random_view(random, shape):
    choice = random.random()
    if choice < 0.15 and len(shape) > 1:
        return "transpose", tuple(random.sample(range(len(shape)), len(shape)))
    key = []
    for size in shape:
        half = size // 2
        options = [slice(None)] * 4 + [slice(None, None, -1)] * 2
        options += [
            slice(half),
            slice(size - half, None),
            slice(None, None, 2),
            slice(1, None),
            slice(-1),
            slice(1),
        ]
        key.append(random.choice(options + ([random.randrange(size)] if size else [])))
    if choice > 0.9:
        key.insert(random.randint(0, len(key)), None)
    return "index", (*key, ...)


class Call(NamedTuple):
    """One line of Python, over an array `x` of the library `xp`."""

    code: str

    def __call__(self, xp, x):
        return eval(
            self.code, {"xp": xp, "x": x, "ints": np.int32 if xp is np else put32}
        )

    @property
    def adds_terms(self):
        return self.code.startswith(("xp.sum", "xp.mean"))

    def shape_after(self, shape):
        return shape if "softmax" in self.code else np.shape(self(np, np.zeros(shape)))


def put32(values):
    return lf.asarray(values, lf.int32)


def random_move(random, shape):
    axis = random.randrange(len(shape))
    size, before = shape[axis], ":, " * axis
    indices = [random.randrange(-size, size) for _ in range(random.choice([2, size]))]
    lines = [
        f"xp.concat([-x[{before}{size // 2}:], x[{before}:{size // 2}]], axis={axis})",
        f"xp.take(x, ints({indices}), axis={axis})",
        f"xp.take(x, xp.arange({size - 1}, -1, -1, dtype=xp.int32), axis={axis})",
        f"xp.where(xp.arange({shape[-1]}, dtype=xp.int32) < 3, x, -x)",
    ]
    if np.prod(shape) < 1000:
        lines += [
            f"xp.stack([x, -x], axis={axis})",
            f"-xp.broadcast_to(x, {(2, *shape)})",
        ]
    return Call(random.choice(lines))


def random_reduction(random, shape):
    axes = random.sample(
        range(len(shape)), random.choice([1, random.randint(1, len(shape))])
    )
    name = random.choice(["sum", "max", "mean", "var", "softmax"])
    keepdims = "" if name == "softmax" else f", keepdims={random.random() < 0.5}"
    return Call(f"xp.{name}(x, {tuple(axes)}{keepdims})")


def broadcasts(*shapes):
    try:
        return np.broadcast_shapes(*shapes)
    except ValueError:
        return None


def random_program(random):
    numbers = np.random.default_rng(random.getrandbits(32))
    columns = random.choice([1, 2, 3, 5, 8, 16, 17, 33, 64, 70, 130])
    full = (
        *random.choice([(), (1,), (3,), (4,), (2, 3), (min(columns, 17),)]),
        columns,
    )
    main = random.choice(FLOATS)
    buffers = []
    for number in range(random.randint(1, 4)):
        shape = full
        if number and random.random() < 0.5:
            shape = tuple(
                random.choice([size, size, 1])
                for size in full[random.randint(0, len(full)) :]
            )
        dtype = main if random.random() < 0.8 else random.choice(FLOATS)
        buffers.append(cast(numbers.standard_normal(shape), dtype))

    shapes = [buffer.shape for buffer in buffers]
    is_float = [True] * len(shapes)

    def add_view(source):
        how = random_view(random, shapes[source])
        shapes.append(view(np.empty(shapes[source]), how).shape)
        is_float.append(is_float[source])
        return Step("view", how, (Ref(source),))

    def pick(accept):
        fitting = [index for index in range(len(shapes)) if accept(index)]
        return random.choice(fitting[-3:] if random.random() < 0.5 else fitting)

    aliases = [
        add_view(random.randrange(len(buffers)))
        for _ in range(random.choice([0, 0, 1, 2]))
    ]
    steps = []
    for _ in range(random.randint(1, 12)):
        kind = random.choices(
            ["op", "view", "cast", "store", "update", "reshape", "move", "along"],
            [12, 4, 1, 2, 2, 1, 3, 3],
        )[0]
        first = pick(lambda index: is_float[index])
        shape = shapes[first]
        if kind == "view":
            steps.append(add_view(first))
            continue
        if kind in ("store", "update"):
            source = pick(
                lambda index, shape=shape: is_float[index]
                and broadcasts(shape, shapes[index]) == shape
            )
            steps.append(Step(kind, random.choice(IN_PLACE), (Ref(first), Ref(source))))
            continue
        if kind in ("move", "along"):
            if not shape or 0 in shape:
                continue
            call = (random_move if kind == "move" else random_reduction)(random, shape)
            steps.append(Step(kind, call, (Ref(first),)))
            shape = call.shape_after(shape)
        elif kind == "cast":
            steps.append(Step(kind, random.choice(FLOATS), (Ref(first),)))
        elif kind == "reshape":
            shape = random.choice([(int(np.prod(shape)),), shape[::-1], (1, *shape)])
            steps.append(Step("view", ("reshape", shape), (Ref(first),)))
        else:
            can_reduce = bool(shape) and shape[-1] > 0
            op = random.choice(
                [
                    op
                    for op in random.choice([COMMON, COMPUTED])
                    if can_reduce or not op.reduces
                ]
            )
            operands = []
            for parameter in op.parameters:
                has_float = any(
                    isinstance(each, Ref) and is_float[each.index]
                    for each in operands[op.name == "where" :]
                )
                if not has_float and not parameter.is_condition:
                    operands.append(Ref(first))
                elif parameter.default is not None and random.random() < 0.4:
                    operands.append(None)
                elif parameter.is_scalar or random.random() < 0.15:
                    operands.append(
                        random.choice(
                            [0.01, 0.1] if op.reduces else [0.1, -1.5, 2, 0.0]
                        )
                    )
                else:
                    other = pick(
                        lambda index, shape=shape: (
                            both := broadcasts(shape, shapes[index])
                        )
                        is not None
                        and 0 < np.prod(both) <= 3000
                        or shapes[index] == shape
                    )
                    operands.append(Ref(other))
                    shape = broadcasts(shape, shapes[other])
            attrs = tuple(random.choice(attr.choices) for attr in op.attrs)
            steps.append(Step("op", (op, attrs), tuple(operands)))
            shape = (*shape[:-1], 1) if op.per_row else shape
        shapes.append(shape)
        is_float.append(kind != "op" or op.result in (None, "real"))
    results = {
        len(shapes) - 1,
        *random.sample(range(len(shapes)), random.randint(0, min(2, len(shapes)))),
    }
    return Program(buffers, aliases, steps, sorted(results))
