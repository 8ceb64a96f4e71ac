"""Random NumPy programs, for `jit` to run beside NumPy.

    python -m tests.support.numpy_programs FIRST COUNT

Each statement is tried as it is drawn, and most that fail are drawn again. What may differ
in its last places is only ever returned, so everything else must be the same exactly.
"""

import linecache
import random
import re
import sys
import textwrap
import traceback
import warnings
from functools import partial

import numpy as np

import lanefuse as lf

from .sameness import assert_same, defined, tracing_everything

# In a pattern, A is an array's name, E an expression, O one or a number, M a mask, N a
# number, K a key, T a dtype, X an axis, W a name to bind, and B a block. The others are below.
CHOICES = {
    "N": "0;1;2;3;-1;-2;300;0.5;-2.5;0.1;1e10;True;np.float32(1.5);np.float64(0.1);np.int64(100000);np.int8(3);np.uint8(200);s;s;i;j;r;box.rate",
    "K": "1:;:-1;::2;::-1;1:-1;0;-1;...;:;:, 1:;:, :-1;1:, 1:;:-1, :-1;..., 0;:, None;None;..., ::-1;0, 1;:, 2;7;i % 2;i;i, :i;i:;:, i;j;:j + 1;-i, j",
    "T": "np.float64;np.float32;np.int64;np.int32;np.int8;np.uint8;np.int16;np.uint32;np.uint64;bool;float;int",
    "X": "0;-1;1;None",
    "P": "+;+;-;-;*;*;/;//;%;&;|;^;>>;<<",
    "C": "<;>;<=;>=;==;!=",
    "U": "np.add;np.subtract;np.multiply;np.divide;np.floor_divide;np.less;np.logical_and;np.logical_xor",
    "V": "-;~;+;abs;np.abs;np.sqrt;np.floor;np.ceil;np.rint;np.round;np.square;np.sign;np.isnan;np.isfinite;np.logical_not;np.real;np.float32",
    "O": "E;E;N",
    "M": "(E C O);(A C N);((A C N) & (A C O))",
    "G": "A[m];A[m];A[m];A[m];A[m];A[m];E[m];(G P N);(G P G);(N P G);V(G);U(G, G);(G C N);helper(G, N);(G + G.size);(G + (meddle(m) or 1))",
    "W": "a;b;c;t;u;t;u",
    "Q": "np.sum;np.mean;np.nansum;np.nanmean;np.cumsum;np.average;np.linalg.norm;np.std;np.var;np.nanstd",
    "F": "np.exp;np.tanh;np.sin;np.log1p;np.arctan;np.radians",
}
EXPRESSIONS = """
    (E P O);(E P O);(E P O);(E P O);(O P E);(A P A);(A[K] P A[K]);V(E);V(E);M;E[K];A[K];E.T
    U(E, O);U(E, O, dtype=A.dtype);np.diff(E, 2, prepend=N);(E ** 2);(E ** 0.5 + 0);np.where(M, O, O);(np.maximum(E, O) + 0);(np.fmin(E, O) + 0)
    (np.clip(E, N, N) + 0);(E.clip(N) + 0);E.astype(T);E.copy();np.asarray(E);np.array(E, T)
    np.ascontiguousarray(E);np.asfortranarray(E);E.reshape(-1);E.ravel();E.reshape(A.shape)
    np.roll(E, 1, X);np.roll(E, -2);np.flip(E, X);np.diff(E, axis=-1);np.pad(E, 1)
    np.pad(E, (1, 2), "edge");np.pad(E, 1, "wrap");np.pad(E, 2, mode="reflect");np.outer(E, A)
    np.select([M, M], [E, O], N);(E.max(X) + 0);(np.min(E, axis=X, keepdims=True) + 0)
    M.sum(X);M.any(X);np.all(E, X);E.argmax(X);np.count_nonzero(E, axis=X);M.cumsum(X)
    E.astype(np.int16).sum(X);np.prod(E.astype(np.int32), X);(np.nanmax(E, X) + 0)
    (np.maximum.accumulate(E) + 0);np.zeros(A.shape);np.ones_like(E);np.full(A.shape, N)
    np.zeros_like(A, T);np.ones(A.shape, T, "F");E[M];E[M.astype(int)];A[(A C N) * 9]
    np.sort(E + 0);np.concatenate([E, A]);helper(E, O);np.gradient(E, axis=0);box.held
    np.meshgrid(A[0], A[:, 0])[i % 2];np.add.outer(A[0], A[0]);(E + 1j).imag;np.nan_to_num(E)
    np.roll(E, i, X);np.roll(A, j, 0);np.dstack([E, A]);np.hstack([E, A]);np.triu(E);np.squeeze(E[None])
    (np.arange(5) * r);np.arange(r, 3, 0.7);np.linspace(-r, 1.7, 5);np.array([s, r, i]);E[:, [0, 2]];np.broadcast_to(E, A.shape)
    sum(x * 2 for x in (A, A));np.zeros((i + 1, 5));(E.astype(int) @ A.astype(int).T);(Pair(E) + Pair(A)).x
    np.stack([E, E], X or 0);np.concatenate((E, E), X);(E.astype(int) @ E.astype(np.int8)[0])
    np.dot(M, A[0] > 0);(A[:, 0].astype(int) @ M);(M @ np.ones((5, 1), int))
    (E if M.any() else A);np.transpose(E);np.expand_dims(E, 0);(lambda x: x + A)(E)
"""
# NumPy 2.4 itself crashes on np.less(unsigned, -1, where=m), so `where` gets no number.
STATEMENTS = """
    W = E;W = E;W = E;W = E;W = E;W = E;W = A;W = A[K];W, W = E, E;W = W = E
    A P= O;A P= O;A[K] = O;A[K] = O;A[...] = O;A[:] = E;A[K] P= O;A[M] = N;A[M] P= N
    U(E, O, out=A);U(A, O, A);U(E, E, out=A, where=M);np.copyto(A, E, where=M)
    m = M\\nA[m] = G;m = M\\nA[m] P= G;m = M\\nA[~m] = A[~m] P N
    A[0], A[1] = A[1], A[0];s = E.flat[0];s = E[0, 0];s = float(E.max()) + 0;s P= N
    kept.append(E);kept.append(A);kept += [E, A];box.held = E;box.held P= O;meddle(A)
    A.fill(N);A.sort();np.add.at(A, [0, 0], 1);e = np.empty_like(A)\\ne[...] = O\\nW = e;box.later()
    loose.append(Q(tame(E), axis=X));loose.append(F(tame(E)));loose.append(tame(E) ** 1.5)
    kept.append((E.shape, A.dtype.kind, isinstance(A, np.ndarray), len(A), A is A))
    if M.sum() > 5:\\nB\\nelse:\\nB;for i in range(3):\\nB;for i in range(3):\\nB
    for i in range(1, 40):\\n    i %= 4\\nB;for n in range(36):\\n    i = n % 3\\nB
    for j in np.arange(3):\\nB;r = r * 0.5 + 1;box.rate += 0.25;s = A[i, j];n += 1;s = A.max() + 0
    for i in range(3, -1, -1):\\n    if i == 2:\\n        continue\\nB;box.held = (box.held P O, n)[0]
    for W in A[:2] * 2:\\nB;for i in range(24):\\n    A[0, i % 2] P= 1
    while n < 3 and M.any():\\n    n += 1\\nB
    try:\\nB\\nexcept (ValueError, TypeError, IndexError) as error:\\n    kept.append(str(error))
    with np.errstate(divide="raise"):\\nB;kept.append([x + A for x in (1, 2)])
"""
CHOICES["E"], CHOICES["S"] = (
    re.sub(r"\n\s*", ";", each.strip()) for each in (EXPRESSIONS, STATEMENTS)
)
PRELUDE = """
class Box:
    def later(self):
        for _ in (0,):
            np.asarray(self.held).flat[:1] = 1

class Pair:
    def __init__(self, x):
        self.x = x

    def __add__(self, other):
        return Pair(self.x + other.x)

def helper(x, y):
    z = x * y
    z += x
    return z

def meddle(x):
    exec("x[...] = 1")

def tame(x):
    return np.minimum(np.abs(x.astype(float)), 1)
"""
START = """\
box = Box()
box.held, kept, loose, s, i, n = c, [], [], 2, 0, 0
j, r, box.rate = np.int64(1), 0.5, 0.5
"""
SHAPES = [(4, 5)] * 5 + [(5, 5), (5,), (4, 1), (2, 4, 5)]
DTYPES = "ddddfffllibBhI?"


def arguments(seed, turn=0):
    """A later turn has other values, and from the third on, other sizes too."""
    rng, arrays = np.random.default_rng(seed), []
    for _ in range(3):
        dtype, shape = (
            np.dtype(rng.choice([*DTYPES])),
            SHAPES[rng.integers(len(SHAPES))],
        )
        values = rng.integers(-9, 10, (*shape[:-1], 2 * shape[-1]))
        if turn > 1 and shape[-1] > 1:
            values = np.concatenate([values, values[..., : 2 * turn - 2]], -1)
        values = np.roll(values, turn)
        array = (values / 4 if dtype.kind == "f" else values).astype(dtype)
        if dtype.kind == "f" and rng.random() < 0.2:
            array.flat[:6:2] = np.nan, np.inf, -0.0
        spaced = array[..., ::2]
        arrays.append([spaced, spaced.copy("F"), *[spaced.copy()] * 3][rng.integers(5)])
    if rng.random() < 0.15:
        arrays[1] = arrays[0][::-1] if rng.random() < 0.5 else arrays[0]
    return arrays


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.scope = dict(zip("abc", arguments(seed), strict=True), np=np)
        exec(_PRELUDE, self.scope)

    def arrays(self):
        return [it for it in "abctu" if type(self.scope.get(it)) is np.ndarray] or ["a"]

    def expand(self, letter, depth):
        if letter == "A" or letter == "E" and self.random.random() < depth * 0.33:
            return self.random.choice(self.arrays())
        if letter == "B":
            return textwrap.indent(self.block(self.random.randint(1, 2), 1), "    ")
        pattern = self.random.choice(CHOICES[letter].split(";")).replace("\\n", "\n")
        depth += letter == "E"
        text = re.sub(
            r'(?<![\w."])[A-Z]\b', lambda it: self.expand(it[0], depth), pattern
        )
        return f"({text})" if letter == "E" and pattern[0] == "V" else text

    def block(self, count, level):
        lines = []
        while len(lines) < count:
            scope, text = dict(self.scope), self.expand("S", 0)
            if level and text.count("\n") > 6:
                continue
            try:
                exec(text, self.scope)
                assert all(
                    self.scope[it].size < 2000
                    for it in self.arrays()
                    if it in self.scope and hasattr(self.scope[it], "size")
                )
            except Exception as error:
                self.scope = scope
                if (
                    isinstance(error, AssertionError)
                    or "empty_like" in text
                    or self.random.random() > 0.03
                ):
                    continue
            lines.append(text)
        return "\n".join(lines)


_PRELUDE = compile(PRELUDE + START, "<prelude>", "exec")


def program(seed):
    writer = Writer(seed)
    with warnings.catch_warnings(action="ignore"):
        body = writer.block(writer.random.randint(2, 6), 0)
    names = [it for it in writer.arrays() if writer.random.random() < 0.6]
    result = (
        f'return {{"loose": loose, "kept": [kept, box.held, s, r, {", ".join(names)}]}}'
    )
    return "def f(a, b, c):\n" + textwrap.indent(f"{START}{body}\n{result}\n", "    ")


_HELPERS = {
    it: defined(PRELUDE, it) for it in ("Box", "Pair", "helper", "meddle", "tame")
}


def check_program(seed):
    function = defined(text := program(seed), **_HELPERS)
    jitted = lf.jit(function)
    try:
        for turn in range(4):
            with tracing_everything():
                assert_same(function, partial(arguments, seed, turn), jitted=jitted)
    except AssertionError as error:
        given = [(it.dtype, it.shape, it.strides) for it in arguments(seed)]
        error.add_note(f"seed {seed}, turn {turn}, on {given}:\n{text}")
        raise
    finally:
        del linecache.cache[function.__code__.co_filename]


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    failures = 0
    for seed in range(first, first + count):
        try:
            check_program(seed)
        except AssertionError as error:
            failures += 1
            print(*traceback.format_exception_only(error), flush=True)
        if seed % 1000 == 999:
            print(f"to seed {seed}: {failures} differ", flush=True)
    print(f"{count} programs, {failures} differ")
    sys.exit(bool(failures))
