"""Random programs of arithmetic, views, writes, joins, pads, rolls, gathers and reductions.

A program is Python's text over a namespace `xp`, and holds for many sizes. Each statement is
tried in NumPy as it is drawn, and one that fails is drawn again.
"""

import functools
import random
from typing import NamedTuple

import ml_dtypes
import numpy as np

import lanefuse as lf
from lanefuse.generated.ops import OPS

from ..sampling import is_simple
from .namespaces import NUMPY


def _listed(text):
    return [
        item.strip() for line in text.strip().splitlines() for item in line.split(";")
    ]


# {v} is a variable, {a} and {b} are variables or views of them, {x} is an axis, and {n} a number.
# A comparison is with a value that rounding is unlikely to cross.
ARITHMETIC = _listed("""
    {a} + {b};{a} - {b};{a} * {b};{a} * {b};{a} / ({b} * {b} + 1);-{a};{a} * {n} + 1;{a} ** 2;{a} ** 3
    {a} + {b}[0];{a} * {b}[..., :1];{a} / {a}.shape[-1];2 / ({a} * {a} + 1);xp.abs({a});xp.copy({a})
    xp.exp(-xp.abs({a}));xp.log({a} * {a} + 1);xp.sqrt({a} * {a} + 1);xp.tanh({a});xp.sin({a})
    xp.expm1(xp.tanh({a}));xp.arcsinh({a});xp.arctan2({a}, {b} * {b} + 1);xp.hypot({a}, {b} * {b} + 1)
    xp.logaddexp({a}, {b});(xp.abs({a}) + 0.5) ** xp.tanh({b});xp.sigmoid({a});xp.relu({a});xp.silu({a});xp.gelu({a})
    xp.maximum({a}, {b});xp.minimum({a}, {b});xp.clip({a}, -0.546875, 0.796875);xp.sign({a} - 0.140625) * {b}
    xp.where({a} > 0.140625, {a} * {b}, {b});xp.where(xp.arange({a}.shape[-1]) <= p, {a}, {n})
    xp.stop_gradient({a}) * {b}
""")
VIEWS = _listed(
    "{a};{a};xp.swapaxes({a}, 0, -1);xp.flip({a}, {x});xp.expand_dims({a}, {x})"
)
MOVES = _listed("""
    xp.concatenate([{a}, {b}], {x});xp.concatenate([{a}[..., 1:], -{b}[..., :1]], -1);xp.stack([{a}, {b}], {x})
    xp.concatenate([-{a}[..., {a}.shape[-1] // 2 :], {a}[..., : {a}.shape[-1] // 2]], -1);xp.stack([{a}, {b}])[1] * 2
    xp.roll({a}, 1, {x});xp.roll({a}, -2, {x}) - {a};xp.roll({a}, p, {x});xp.roll({a}, 1);xp.diff({a}, axis={x})
    xp.pad({a}, 1);xp.pad({a}, (0, 2), constant_values=0.5);xp.pad({a}, 1, "edge");xp.pad({a}, 1, "wrap")
    xp.pad({a}, (1, 0), "reflect");xp.tile({a}, (2,));xp.repeat({a}, 2, {x});xp.tril({a}[..., None, :] + {b}[..., :1, None])
    xp.reshape({a}, (-1,)) * 2;xp.reshape(xp.swapaxes({a}, 0, -1), {a}.shape) + {a};-xp.broadcast_to({a}, (2, *{a}.shape))
    xp.zeros_like({a});xp.zeros_like({a});xp.ones_like({a});xp.copy({a})
""")
GATHERS = _listed("""
    {a}[i % {a}.shape[0]];{a}[..., i % {a}.shape[-1] - {a}.shape[-1]];{a}[i % {a}.shape[0], i % {a}.shape[1]]
    {a}[xp.arange({a}.shape[0]) // 2] * {b};xp.take_along_axis({a}, xp.argmax({a}, {x}, keepdims=True), {x})
""")
REDUCTIONS = _listed("""
    xp.sum({a}, {x});xp.mean({a}, {x});xp.max({a}, {x});xp.var({a}, {x});{a} * xp.mean({b});{a} + xp.max({b})
    {a} * xp.sum({b}, {x}, keepdims=True);{a} - xp.mean({b}, {x}, keepdims=True);{a} + xp.min({b}, {x}, keepdims=True)
    {a} * xp.mean({b}, (0, -1), keepdims=True);xp.max({a}, (0, -1), keepdims=True);xp.prod(xp.clip({a}, -1.203125, 1.203125), {x})
    xp.std(xp.concatenate([{a}, xp.ones_like({a}) / 8], {x}), {x});xp.cumsum({a}, {x});xp.cumprod(xp.clip({a}, -1.203125, 1.203125), {x})
    xp.cummax({a}, {x});xp.softmax({a}, {x});xp.log_softmax({a}, {x});xp.rms_norm({a}, c);xp.layernorm({a}, c, -c)
    xp.rms_norm({a}, {b});xp.cross_entropy({a}, i % {a}.shape[-1])
""")
# A kernel package cannot hold these.
EXTERNAL = _listed("xp.sort({a}, {x});xp.tanh({a} @ xp.swapaxes({b}, -1, -2));{a} @ c")
WRITES = _listed("""
    {v}[{k}] = {b};{v}[{k}] = {b} * 2;{v}[{k}] = {b} * {a};{v}[{k}] = {n};{v}[:] = {a} * {b};{v}[...] = -{a}
    {v} += {a};{v} -= {a} * 0.5;{v} *= {n};{v}[{k}] += {b} * 2;{v}[{k}] *= xp.clip({b}, -0.546875, 0.796875)
    {v}[1:] = {v}[:-1] * 0.5 + {v}[1:];{v}[..., :-1] = {v}[..., 1:];{v}[{a} > 0.140625] = {n}
    {v}[xp.arange({v}.shape[0]) - 1] = {a} * 2
""")
# A GPU keeps no order among the values for one place.
REPEATED_WRITES = _listed("""
    {v}[i % {v}.shape[0]] = {a} * 2;{v}[..., i % {v}.shape[-1]] = {n};xp.add_at({v}, i % {v}.shape[0], {a} * 2)
""")
KEYS = _listed("""
    :;...;1:;:-1;1:-1;::2;::-1;0;-1;p;:p;p:;:{v}.shape[0];..., 1:;..., :-1;..., ::2;..., 0;..., :1;..., ::-1
    ..., : {v}.shape[-1] // 2;..., {v}.shape[-1] - {v}.shape[-1] // 2 :;1:, :-1;:-1, 1:;:, None
""")
SINGLE = "0", "-1", "p", "..., 0"
NUMBERS = "s", "s", "0.5", "-1.5", "2", "0.0"
# The sign of a computed NaN is unspecified, and copysign would make it visible.
SPEC_OPS = [
    op
    for op in OPS.values()
    if op.name not in ("cast", "store", "copysign")
    and (op.name in lf.__all__ or "scalar" in op.name or op.reduces)
    and "float" in op.accepts
    and op.result in (None, "real")
    and op.accuracy
    and "float16" not in op.substitutes  # which the oracle does not follow
    and is_simple(op)
]
NARROW = {"float32": np.float32, "float16": np.float16, "bfloat16": ml_dtypes.bfloat16}
CASTS = [f'xp.astype({{a}}, "{name}")' for name in NARROW] + _listed(
    "xp.where(xp.isnan({a}), 1, {b});xp.where({a} == {b}, {a}, {n})"
)
PARAMETERS = "a", "b", "c", "i", "s", "p"
# Beyond these, a value is too large to judge by its absolute error, and an array too slow.
MAX_VALUE, MAX_SIZE = 100, 40_000


class Call(NamedTuple):
    """The arguments of one call, which it makes anew for each run."""

    shape: tuple
    dtypes: tuple
    is_transposed: bool
    seed: int
    numbers: tuple = 0.75, 1
    # Whether b is a, shifted by a row.
    overlaps: bool = False

    def arguments(self, put=lambda array: array):
        """Arrays a and b, a row c, an index i for each of their rows, a float s and an integer p."""
        rng, (rows, *rest) = np.random.default_rng(self.seed), self.shape
        first, second, third = self.dtypes
        base = put(rng.normal(size=(rows + 1, *rest)).astype(first))
        if self.is_transposed:
            b = put(rng.normal(size=self.shape[::-1]).astype(second))
            b = np.swapaxes(b, 0, -1)
        else:
            b = put(rng.normal(size=self.shape).astype(second))
        c = put(rng.normal(size=self.shape[-1]).astype(third))
        i = put(rng.integers(0, 99, rows, np.int32))
        return [base[:-1], base[1:] if self.overlaps else b, c, i, *self.numbers]


class Program(NamedTuple):
    statements: list
    results: list
    # The first five have one signature. The others may be sizes at which the program fails.
    calls: list
    # Whether it is in float64, and has only what NumPy can differentiate.
    is_smooth: bool
    is_external: bool
    writes_arguments: bool

    @property
    def text(self):
        """Of f, and of a loss that depends on every element that f returns or writes."""
        lines = [*self.statements, f"return {', '.join(self.results)},"]
        signature = ", ".join(PARAMETERS)
        losses = [
            "a, b, c = xp.copy(a), xp.copy(b), xp.copy(c)"
        ] * self.writes_arguments
        losses += (
            f"values = *f({signature}), {'a, b, c' * self.writes_arguments}",
            "return xp.loss(values)",
        )
        return "".join(
            f"def {name}({signature}):\n" + "".join(f"    {line}\n" for line in body)
            for name, body in (("f", lines), ("loss", losses))
        )


def scope_of(arguments, xp):
    return dict(zip(PARAMETERS, arguments, strict=True), xp=xp)


@functools.lru_cache(64)
def compiled(statement):
    return compile(statement, "<statement>", "exec")


def variables(scope):
    """The names of its arrays of floats."""
    return [name for name in scope if name[0] in "abcv"]


def widened(array):
    return array.astype(np.float64) if array.dtype != np.int32 else array


def is_moderate(array):
    return not (np.abs(array) > MAX_VALUE).any()


class _Writer:
    def __init__(self, draw, calls, families):
        self.draw, self.calls, self.families = draw, calls, families
        self.statements = []
        self.scopes = self._run([])

    def add_statement(self):
        """Gives its pattern."""
        while True:
            (family,) = self.draw.choices(*zip(*self.families, strict=True))
            pattern = self.draw.choice(family)
            for _ in range(8):
                text = self._filled(
                    pattern if type(pattern) is str else self._call(pattern)
                )
                if family not in (WRITES, REPEATED_WRITES):
                    text = f"v{len(self.statements)} = {text}"
                if scopes := self._run([*self.statements, text]):
                    self.statements.append(text)
                    self.scopes = scopes
                    return pattern

    def _call(self, op):
        operands = []
        for parameter in op.parameters:
            if parameter.is_condition:
                operands.append("{b} > 0")
            elif "{a}" not in operands:
                operands.append("{a}")
            elif parameter.default is not None and self.draw.random() < 0.4:
                operands.append("None")
            elif parameter.is_scalar:
                operands.append("0.01" if op.reduces else "{n}")
            else:
                operands.append("{b}" if self.draw.random() < 0.85 else "{n}")
        attrs = tuple(self.draw.choice(attr.choices) for attr in op.attrs)
        return f"xp.op({op.name!r}, {attrs}, {', '.join(operands)})"

    def _filled(self, pattern):
        draw, names = self.draw, variables(self.scopes[0])

        def variable():
            return draw.choice(
                names[-2:] if names[3:] and draw.random() < 0.6 else names
            )

        def key(name):
            return draw.choice(KEYS).format(v=name)

        def operand(name):
            if draw.random() > 0.3:
                return name
            index = key(name)
            # NumPy lets a scalar have an axis, and lanefuse does not.
            is_scalar = index in SINGLE and self.scopes[0][name].ndim == 1
            has_axis = "{x}" in pattern or pattern.startswith("xp.op")
            return name if is_scalar and has_axis else f"{name}[{index}]"

        v, a, b = variable(), operand(variable()), operand(variable())
        k, x = key(v), draw.choice([0, -1, -1, 1, -2])
        if "{k}" in pattern and draw.random() < 0.5:
            b = f"{variable()}[{k}]"
        # In one dimension, NumPy's `x[::2] = x[:5]` reads what it has just written.
        if pattern.endswith("= {b}") and self.scopes[0][v].ndim == 1:
            b = f"+{b}"
        return pattern.format(v=v, a=a, b=b, k=k, x=x, n=draw.choice(NUMBERS))

    def _run(self, statements):
        """The variables after the statements on each call, or None if they will not do."""
        scopes = []
        for call in self.calls:
            scopes.append(scope := scope_of(call.arguments(widened), NUMPY))
            try:
                for statement in statements:
                    exec(compiled(statement), scope)
            except (ValueError, IndexError):
                return None
            for array in map(scope.get, variables(scope)):
                if not (
                    1 <= array.ndim <= 4
                    and 0 < array.size <= MAX_SIZE
                    and is_moderate(array)
                ):
                    return None
        return scopes


def _shapes(draw):
    """Two with no coincidences, and then square, tiny and long ones."""
    rank = draw.choice([1, 2, 2, 2, 2, 3])
    columns = draw.choice([6, 8, 16, 17, 33, 64, 70])
    first, second = (4, 5, columns), (3, 7, columns + draw.choice([3, 4]))
    others = [
        (draw.choice([2, 3, 4, 6]),) * 3,
        tuple(draw.choices([1, 2, 3], k=3)),
        draw.choice([(2, 128, 32), (2, 3, 130), (2, 70, 3), (1, 2, 1100)]),
    ]
    shapes = [first, second, *draw.sample(others, 2)]
    if draw.random() < 0.2:  # so that a coincidence is traced before the general case
        shapes.insert(0, (columns % 5 + 3,) * 3)
    return [shape[-rank:] for shape in shapes], [first[-rank:], second[-rank:]]


def random_program(seed, is_cpu=True, has_externals=True):
    """On a GPU, no program is smooth, and none writes one place twice in a scatter."""
    draw = random.Random(seed)
    is_smooth = is_cpu and seed % 4 != 3
    main = draw.choice([*NARROW.values()])
    dtypes = [
        main if draw.random() < 0.8 else draw.choice([*NARROW.values()]) for _ in "abc"
    ]
    dtypes = (np.float64,) * 3 if is_smooth else tuple(dtypes)
    (first, *others), generic = _shapes(draw)
    call = Call(first, dtypes, draw.random() < 0.25, seed)
    may_overlap = (
        not call.is_transposed and dtypes[0] is dtypes[1] and draw.random() < 0.3
    )
    calls = [
        call._replace(shape=shape, seed=seed + at, overlaps=may_overlap and at % 4 == 0)
        for at, shape in enumerate([first] * 5 + others)
    ]
    calls[5:] = (
        later._replace(numbers=(draw.randint(1, 8) / 4, draw.randint(0, 3)))
        for later in calls[5:]
    )
    families = [
        (ARITHMETIC, 6 if is_smooth else 3), (VIEWS, 2), (MOVES, 5), (GATHERS, 2), (REDUCTIONS, 4),
        (WRITES, 6), (REPEATED_WRITES, is_cpu), (EXTERNAL, 0.5 * has_externals),
        (SPEC_OPS, 8 * (not is_smooth)), (CASTS, 2 * (not is_smooth)),
    ]  # fmt: skip
    trials = [calls[0], *(call._replace(shape=it) for it in generic if it != first)]
    writer = _Writer(draw, trials, families)
    patterns = [writer.add_statement() for _ in range(draw.randint(2, 7))]
    names = variables(writer.scopes[0])
    # The first result is computed, so that every mode has a kernel to run.
    results = [f"{names[-1]} * s", *draw.sample(names, draw.randint(0, 2))]
    return Program(
        writer.statements,
        results,
        calls,
        is_smooth,
        any(pattern in EXTERNAL for pattern in patterns),
        _writes_arguments(writer.statements, trials[-1]),
    )


def _writes_arguments(statements, call):
    scope = scope_of(call.arguments(widened), NUMPY)
    for name in "abc":
        scope[name].flags.writeable = False
    try:
        exec("\n".join(statements), scope)
    except ValueError:
        return True
    return False
