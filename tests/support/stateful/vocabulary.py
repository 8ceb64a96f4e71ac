"""The pieces that programs are made of, one to a line.

    $n $N  a variable's name, and a class's     $r  an expression that reads the variable
    $v     a new value for it                   $p  its name, if it is passed as an argument
    $h $H  a new helper's name, and a class's   $t  a value that depends on the arguments
    $c $a  a new number, and a new array        $e  a new element: a number or an array

`SETUP ==> CODE` puts SETUP outside the function, and `\\n` breaks a line. `<VALUE>` alone on a
line stores VALUE in the variable. A line may begin with flags, in braces:

    numpy, torch, module   is only for that library, or only for torch's modules
    reruns                 need not be replayed, or keeps changing what it reads
    peeks                  brings an array's values into Python
    writes                 writes an array in place
    types                  needs the library's own array, and not a Tensor
    aliases                stores the very array that it is given
    traced                 may store what depends on the arguments (it is inferred)
    opaque                 is kept by C code, where a traced value would stay a Tensor
    nested                 is a container whose arrays are arguments, if it is one

Every number is positive, so that nothing cancels.
"""

import re
from typing import NamedTuple


class Piece(NamedTuple):
    flags: frozenset
    setup: str
    code: str


class Place(NamedTuple):
    """Where a variable lives. `upsets` are ways to change it that only callers use."""

    flags: frozenset
    setup: str
    reads: list
    stores: list
    upsets: list


def piece(line):
    flags, text = re.fullmatch(r"(?:\{([a-z ]+)\} )?(.*)", line.strip()).groups("")
    setup, _, code = text.replace("\\n", "\n").rpartition(" ==> ")
    if re.search(r"\$t|detach\(x\)|x \+=", code):
        flags += " traced"
    return Piece(frozenset(flags.split()), setup, code)


def pieces(text):
    return [piece(line) for line in text.strip().splitlines() if line.strip()]


def place(paragraph):
    """The lines are the setup, then the reads, stores and upsets, each split by `|`."""
    setup, *rows = paragraph.strip().splitlines()
    flags, _, code = piece(setup)
    reads, stores, upsets = (
        pieces(row.replace(" | ", "\n")) for row in [*rows, ""][:3]
    )
    return Place(flags, code, reads, stores, upsets)


def places(text):
    return [place(paragraph) for paragraph in text.split("\n\n")]


PLACES = places(r"""
    $n = $v
    $n
    $n = $v

    $n = $v
    $n
    $n = $v | def $h(value):\n $g $n\n $n = value ==> $h($v) | $n, _ = $v, 0

    self.$n = $v
    self.$n
    self.$n = $v

    self.$n = $v
    self.$n | getattr(self, "$n") | {reruns} vars(self)["$n"]
    self.$n = $v | {reruns} setattr(self, "$n", $v)

    class $N: pass\n$n = $N()\n$n.v = $v
    $n.v | $n.v | {reruns} $n.__dict__["v"] | {reruns} operator.attrgetter("v")($n)
    $n.v = $v | $n.v = $v | {reruns} vars($n).update(v=$v)
    $n = $N()\n$n.v = $v | $n.__dict__ = {"v": $v} | $N.v = property(lambda _, v=$v: v, lambda *_: None)

    class $N:\n v = $v\nclass $NChild($N): pass\n$n = $NChild()
    $n.v | $NChild.v | type($n).v | $n.__class__.v
    $N.v = $v
    $n.v = $v | $NChild.v = $v | vars($n).clear() | $n.__class__ = type("Other", ($N,), {"v": $v})

    class $N:\n __slots__ = ("v",)\n$n = $N()\n$n.v = $v
    $n.v
    $n.v = $v

    {nested} @dataclasses.dataclass\nclass $N:\n v: object\n$n = $N($v)
    $n.v | $n.v | {reruns} dataclasses.replace($n).v
    $n.v = $v
    $n = $N($v)

    $n = types.SimpleNamespace(v=$v, other=$v)
    $n.v | getattr($n, "v", $n.other) | ($n.v if hasattr($n, "v") else $n.other)
    $n.v = $v

    $n = types.SimpleNamespace(other=$v)
    getattr($n, "v", $n.other) | ($n.v if hasattr($n, "v") else $n.other) | def $h($p):\n try:\n  return $n.v\n except AttributeError:\n  return $n.other ==> $h($p)
    $n.v = $v
    vars($n).pop("v", None) | $n.other = $v

    $n = types.ModuleType("settings")\n$n.v = $v
    $n.v
    $n.v = $v

    def $n(): pass\n$n.v = $v
    $n.v
    $n.v = $v

    class $N:\n @property\n def v(self):\n  return self._v\n @v.setter\n def v(self, value):\n  self._v = value\n$n = $N()\n$n.v = $v
    $n.v
    $n.v = $v
    $n._v = $v

    class $N:\n @functools.cached_property\n def v(self):\n  return self.first\n$n = $N()\n$n.first = $v
    {reruns} $n.v
    $n.v = $v
    $n.first = $v\nvars($n).pop("v", None)

    class $N:\n def __getattr__(self, name):\n  if name != "v":\n   raise AttributeError(name)\n  return self.table[name]\n$n = $N()\n$n.table = {"v": $v}
    $n.v
    $n.table["v"] = $v
    $n.v = $v | $n.table = {"v": $v}

    class $N:\n def __setattr__(self, name, value):\n  super().__setattr__("_" + name, value)\n def __getattribute__(self, name):\n  return super().__getattribute__("_v" if name == "v" else name)\n$n = $N()\n$n.v = $v
    {reruns} $n.v
    {reruns} $n.v = $v

    class $NField:\n def __get__(self, instance, owner):\n  return instance.kept\n def __set__(self, instance, value):\n  instance.kept = value\nclass $N:\n v = $NField()\n$n = $N()\n$n.v = $v
    $n.v
    $n.v = $v

    class $N:\n def get(self):\n  return self.v\n def put(self, value):\n  self.v = value\nclass $NChild($N):\n def get(self):\n  return super().get()\n$n = $NChild()\n$n.v = $v
    $n.get() | $N.get($n)
    $n.put($v)
    $N.get = lambda self, v=$v: v | $n.get = lambda v=$v: v

    class $N:\n v = $v\n @classmethod\n def get(cls):\n  return cls.v\n @staticmethod\n def fetch():\n  return $N.v\nclass $NChild($N):\n def inherited(self):\n  return super().v\n$n = $NChild()
    $n.get() | $N.get() | $n.fetch() | $n.inherited()
    $N.v = $v

    class $N:\n def __getitem__(self, key):\n  return self.v\n def __setitem__(self, key, value):\n  self.v = value\n def __call__(self):\n  return self.v\n def __iter__(self):\n  yield self.v\n def __neg__(self):\n  return self.v\n def __radd__(self, other):\n  return self.v\n def __enter__(self):\n  return self.v\n def __exit__(self, *error):\n  pass\n$n = $N()\n$n.v = $v
    $n[0] | $n() | [*$n][0] | next(iter($n)) | (-$n) | (0 + $n) | {reruns} sum([$n]) | def $h($p):\n with $n as value:\n  return value ==> $h($p)
    $n[0] = $v

    {nested} $n = [$v, $v]
    $n[-1] | $n[len($n) - 1] | $n[1:][-1] | [*$n][-1] | list($n)[-1] | ($n + [])[-1] | $n.copy().pop() | next(reversed($n)) | def $h($p):\n *_, last = $n\n return last ==> $h($p) | def $h(*values):\n return values[-1] ==> $h(*$n) | def $h($p):\n match $n:\n  case [*_, last]:\n   return last ==> $h($p)
    $n[-1] = $v | $n[-1] = $v | {reruns} $n[-1:] = [$v] | {reruns} $n.insert(len($n), $v)\ndel $n[0]
    $n.append($v) | $n.reverse() | $n = [$v, $v]

    {nested} $n = ($v, $v)
    $n[0]
    $n = ($v, $n[1])

    {nested} $N = collections.namedtuple("Pair", "v other")\n$n = $N($v, 0)
    $n.v | $n[0]
    {reruns} $n = $n._replace(v=$v)

    {nested} $n = {"v": $v}
    $n["v"] | $n["v"] | $n.get("v") | [*$n.values()][0] | dict($n)["v"] | {**$n}["v"] | (lambda v: v)(**$n) | {reruns} operator.itemgetter("v")($n) | {reruns} copy.copy($n)["v"] | def $h($p):\n match $n:\n  case {"v": value}:\n   return value ==> $h($p)
    $n["v"] = $v | $n["v"] = $v | {reruns} $n.update(v=$v) | {reruns} $n.clear()\n$n.setdefault("v", $v)
    $n = {"v": $v}

    {nested} $n = {"other": $v}
    $n.get("v", $n["other"]) | $n["v" if "v" in $n else "other"] | def $h($p):\n try:\n  return $n["v"]\n except KeyError:\n  return $n["other"] ==> $h($p)
    $n["v"] = $v
    $n.pop("v", None) | $n["other"] = $v

    {nested} $n = {"rows": [({"v": $v},)]}
    $n["rows"][0][0]["v"]
    $n["rows"][0][0]["v"] = $v | {reruns} $n["rows"] = [({"v": $v},)]
    $n["rows"].insert(0, ({"v": $v},))

    $n = collections.deque([$v], maxlen=2)
    $n[-1]
    {reruns} $n[-1] = $v | {reruns} $n.extend([$v])
    $n.append($v) | $n.rotate()

    {nested} $n = collections.defaultdict(lambda v=$v: v)
    {reruns} $n["v"]
    $n["v"] = $v
    $n.clear()

    {nested} $n = collections.OrderedDict(v=$v, other=$v)
    $n["v"] | next(iter($n.values()))
    $n["v"] = $v
    $n.move_to_end(next(iter($n)))

    $n = collections.ChainMap({}, {"v": $v})
    {reruns} $n["v"]
    $n["v"] = $v
    $n.maps[0].clear() | $n.maps[1]["v"] = $v

    def $n(value=$v):\n return value
    $n()
    {reruns} $n.__defaults__ = ($v,)

    def $n(*, value=$v):\n return value
    $n()
    {reruns} $n.__kwdefaults__["value"] = $v

    $n = functools.partial(lambda value: value, value=$v)
    $n()
    {reruns} $n.keywords["value"] = $v
    $n = functools.partial(lambda value: value, $v)\n$n = functools.partial(lambda value: value, value=$n())

    def $N(value):\n def put(new):\n  nonlocal value\n  value = new\n return (lambda: value), put\n$n = $N($v)
    $n[0]()
    $n[1]($v)
    $n = $N($v)

    $n = threading.local()\n$n.v = $v
    {reruns} $n.v
    {reruns} $n.v = $v

    {opaque} $n = contextvars.ContextVar("v")\n$n.set($v)
    {reruns} $n.get()
    {reruns} $n.set($v)

    class $N: pass\n$N.kept = $N()\n$N.kept.v = $v\n$n = weakref.ref($N.kept)
    {reruns} $n().v
    {reruns} $n().v = $v

    class $N(dict):\n __getattr__ = dict.__getitem__\n __setattr__ = dict.__setitem__\n$n = $N(v=$v)
    {reruns} $n.v | $n["v"]
    {reruns} $n.v = $v | $n["v"] = $v

    {nested} class $N(list): pass\n$n = $N([1])\n$n.v = $v
    {reruns} $n.v
    {reruns} $n.v = $v

    $N = [$v]\n$n = collections.defaultdict(lambda: $N[0])
    {reruns} $n["v"]
    $n["v"] = $v
    $N[0] = $v\n$n.clear()

    $N = {"v": $v}\n$n = types.MappingProxyType($N)
    $n["v"]
    {reruns} $N["v"] = $v

    $n = [[$v]]
    [*map(list, $n)][0][0] | [*filter(None, $n)][0][0] | [*zip(*$n)][0][0] | [item for item, in $n][0] | {reruns} sum($n, [])[0] | {reruns} next(itertools.chain.from_iterable($n))
    $n[0][0] = $v

    {nested} $n = [$v]\n$N = $n
    $n[0] | {reruns} $N[0]
    $n[0] = $v | {reruns} $N[0] = $v
    $n = [$v] | $N[0] = $v

    $N = [$v]\n@functools.cache\ndef $n():\n return $N[0]
    {reruns} $n()
    {reruns} $N[0] = $v\n$n.cache_clear()
""")

# Each gives the value of $r, by a longer way.
DETOURS = pieces(r"""
    def $h($p):\n return $r ==> $h($p)
    def $h($p):\n return $r\ndef $h_outer($p):\n return $h($p) ==> $h_outer($p)
    $h = lambda $p: $r ==> $h($p)
    (lambda: $r)()
    (lambda value=$r: value)()
    class $H:\n def get(_, $p):\n  return $r\n$h = $H() ==> $h.get($p)
    class $H:\n def __init__(new, $p):\n  new.v = $r ==> $H($p).v
    def $h($p):\n yield $r ==> next($h($p))
    def $h(depth, $p):\n return $h(depth - 1, $p) if depth else $r ==> $h(2, $p)
    def $h(_, $p):\n return $r ==> functools.partial($h, 0)($p)
    def $h(_, $p):\n return $r\n$h = functools.partial($h, 0) ==> $h($p)
    def $h_inner($p):\n return $r\n@functools.wraps($h_inner)\ndef $h(*args):\n return $h_inner(*args) ==> $h($p)
    {reruns} @contextlib.contextmanager\ndef $h_manager($p):\n yield $r\ndef $h($p):\n with $h_manager($p) as value:\n  return value ==> $h($p)
    [$r for _ in range(2)][1]
    {key: $r for key in "ab"}["b"]
    next($r for _ in "a")
    [*map(lambda _: $r, "a")][0]
    {reruns} def $h(_):\n return $r ==> [*map($h, "a")][0]
    {reruns} def $h(*_):\n return $r ==> functools.reduce($h, "ab")
    [*zip([$r], "a")][0][0]
    dict(enumerate([$r]))[0]
    {reruns} next(iter(lambda: [$r], None))[0]
    {reruns} collections.defaultdict(lambda: $r)[0]
    {reruns} def $h():\n return $r ==> $h()
""")

NUMBERS = pieces("""
    0.5
    1.5
    2.0
    2
    3.0
    3
    1.0
    True
    {numpy} np.float64(2)
""")
ARRAYS = pieces("""
    array($d)
    array($d)
    array($d)
    array($d)
    array($d)
    array($d)
    array($d, dtype=xp.float64)
    array($d, dtype=xp.int64)
    array($d, $d).reshape(2, 3)
    array($d, $d)[::2]
    array($d)[:1]
""")


class Kind(NamedTuple):
    """What a variable holds: its values, the factors that are computed from it, and the
    changes that the function and its callers make."""

    values: list
    factors: list
    inside: list
    between: list


def kind(text):
    return Kind(*map(pieces, text.split("---")))


KINDS = {
    "number": kind(r"""
        $c
        ---
        $r
        $r
        ($r + 1)
        (2 if $r > 1.5 else 3)
        (2 if type($r) is int else 3)
        (2 if isinstance($r, float) else 3)
        math.sqrt($r)
        max($r, 2)
        len(f'''{($r)}''')
        sum(1 for _ in range(int($r) % 4))
        float(np.exp2(float($r) % 4))
        ---
        <$c>
        <k>
        {reruns} <$r + 1>
        {reruns} <$r % 3 + 1>
        {reruns} old = $r\n<$c>\ny = y + x * $r\n<old>
        ---
        <$v>
    """),
    "option": kind(r"""
        None
        "double"
        "half"
        True
        0
        ---
        (2 if $r else 3)
        (2 if $r is None else 3)
        (2 if $r == "double" else 3)
        {"double": 2, "half": 0.5}.get($r, 3)
        len(str($r))
        ---
        <$v>
        {reruns} <not $r>
        if $r:\n y = y + x * 2
        ---
        <$v>
    """),
    "array": kind(r"""
        $a
        ---
        $r
        $r
        $r
        (1 + $r)
        (1 + $r)
        ($r / $r.sum())
        $r[..., :1]
        xp.sqrt($r * 1.0)
        $r.shape[-1]
        (len($r) + $r.ndim)
        {numpy} $r[..., ::-1]
        {numpy} $r.copy()
        {torch} $r.clone()
        {numpy types} (2 if $r.dtype.kind == "f" else 3)
        {types} (2 if $r.dtype == xp.float32 else 3)
        {types} (2 if isinstance($r, Array) else 3)
        {types} (2 if type($r) is Array else 3)
        {peeks} (2 if $r.sum() > 8 else 3)
        {peeks} (2 if ($r > 4).any() else 3)
        {peeks} float($r.max())
        {peeks} $r.reshape(-1)[0].item()
        {peeks} $r.reshape(-1).tolist()[-1]
        {peeks reruns} len($r[$r > 2])
        {numpy peeks reruns} float(np.median($r))
        {numpy peeks reruns types} $r.flat[0]
        {numpy peeks reruns types} len(str($r))
        {numpy peeks reruns} np.interp([1, 2, 3], [0, 9], [1, float($r.max())])
        ---
        <$t>
        <$t>
        <detach(x) + $r>
        <$r + 1>
        {reruns} <$a>
        {writes} w = $r\nw += 1
        {writes} $r[..., 0] = $c
        {writes} $r[...] = detach(x)
        {writes} w = $r[..., :1]\nw *= 2
        {writes} w = $r\ny = y + x * w\nw += 1\ny = y + x * w
        {writes peeks reruns} w = $r\nif w.sum() > 0:\n w *= 2\n y = y + x * w\n w //= 2
        {writes numpy} np.add($r, 1, out=$r)
        {writes numpy reruns} $r.fill($d0)
        {writes torch} $r.add_(1)
        {writes reruns} w = $r * 1\ny = y + x * w\nw += 1\ny = y + x * w
        ---
        <$v>
        <$v>
        <x>
        <$r[...]>
        {writes} $r[..., 0] = $d0
        {writes} $r[...] += 1
        {writes} $r[..., -1:][...] = $d0
        {writes numpy types} $r.shape = (1, *$r.shape[-1:]) if $r.size < 4 else $r.shape
        {writes torch types} $r.data = array($d)
        {writes torch types} $r.detach().numpy()[..., 0] = $d0
    """),
    "function": kind(r"""
        (lambda value: value * 2)
        (lambda value: value * 3)
        (lambda value, by=$c: value * by)
        functools.partial(operator.mul, $c)
        xp.abs
        $h = [$c] ==> (lambda value: value * $h[0])
        $h = $a ==> (lambda value: value * $h)
        ---
        $r(detach(x))
        ---
        y = y + $r(x)
        ---
        <$v>
    """),
    "list": kind(r"""
        [$e, $e]
        [$e]
        collections.deque([$a, $a], maxlen=3)
        collections.deque([$e, $e], maxlen=3)
        ---
        sum($r)
        len($r)
        sum(item * 2 for item in $r)
        sum(index * item for index, item in enumerate($r, 1))
        sum(item * by for item, by in zip($r, (1, 2)))
        sum(map(abs, $r))
        (2 if $r else 3)
        {reruns} math.prod($r)
        {reruns} sum(itertools.islice($r, 2))
        ---
        for item in $r:\n y = y + x * item
        {reruns} $r.append(detach(x) * 2)\ndel $r[0]
        {reruns} $r.insert(0, $r.pop())
        {reruns} $r.reverse()
        ---
        <$v>
        $r.append($e)
        $r[0] = $e
        if len($r) > 1:\n $r.pop()
    """),
    "numbers": kind(r"""
        [$c, $c]
        {$c, $c}
        {$c: 0, $c: 0}
        ($c, $c, $c)
        ---
        sorted($r)[0]
        sorted($r, key=lambda item: -item)[0]
        max($r)
        sum($r)
        (2 if 2 in $r else 3)
        (2 if any(item > 2 for item in $r) else 3)
        (2 if $r == [2, 2] else 3)
        len(set($r))
        {reruns} len(str($r))
        {numpy reruns} float(np.mean([*$r]))
        ---
        for item in sorted($r):\n y = y + x * item
        ---
        <$v>
        if type($r) is list:\n $r[0] = $c\nelif type($r) is set:\n $r.add($c)\nelif type($r) is dict:\n $r[$c] = 0
    """),
    "dict": kind(r"""
        {"p": $e}
        {"p": $e, "q": $e}
        collections.defaultdict(float, q=$e)
        ---
        sum($r.values())
        len($r)
        $r.get("q", 1)
        sum($r[key] for key in sorted($r))
        ---
        for key, item in $r.items():\n y = y + x * item
        $r["last"] = $t
        $r["p"] = $c\ny = y + x * len($r)
        {reruns} new = {"last": $t}\n$r.update(new)\nnew.clear()
        {reruns} $r["count"] = $r.get("count", 0) + 1
        {reruns} $r.pop("q", None)
        {reruns} if "memo" not in $r:\n $r["memo"] = $a
        ---
        <$v>
        $r["q"] = $e
        $r.pop("p", None)
        $r.pop("q", None)
    """),
    # Nothing reads a log, so it grows and is still replayed.
    "log": kind(r"""
        []
        collections.deque(maxlen=3)
        ---
        ---
        $r.append(y)
        $r.append(y)
        $r.append(y.sum())
        $r.append((k, {"y": y}))
        {reruns} $r.extend([y, x * 2])
        {reruns} log = $r\nlog += [y]
        {reruns} $r.append(types.SimpleNamespace(y=y))
        {reruns} batch = [y]\n$r.extend(batch)\nbatch.clear()
        {reruns} row = []\n$r.extend([row, row])\nrow.append(y)
        {reruns} $r.append([])
        ---
        <$v>
        $r.clear()
    """),
    "counter": kind(r"""
        collections.Counter("aab")
        ---
        $r["a"]
        {reruns} $r.total()
        ---
        {reruns} $r.update("ab")
        {reruns} $r["a"] += 1
        ---
        <$v>
        $r["a"] = $d0
    """),
    "generator": kind(r"""
        np.random.default_rng($d0)
        np.random.RandomState($d0)
        random.Random($d0)
        ---
        {reruns} ($r.random() + 1)
        {reruns} $r.uniform(1, 2)
        {reruns} int($r.choice([1, 2, 3]))
        ---
        ---
        <$v>
    """),
    "noise": kind(r"""
        {numpy} np.random.default_rng($d0)
        {torch} xp.Generator().manual_seed($d0)
        ---
        {numpy reruns} $r.uniform(1, 2, size=3)
        {torch reruns} xp.rand(3, generator=$r)
        ---
        ---
        <$v>
    """),
    "iterator": kind(r"""
        itertools.count(1)
        itertools.cycle([1, 2, 3])
        iter(range(1, 99))
        (step % 3 + 1 for step in range(99))
        ---
        {reruns} next($r)
        ---
        {reruns} for item in $r:\n y = y + x * item\n break
        ---
        <$v>
    """),
    "parameter": kind(r"""
        {module} nn.Parameter(array($d))
        ---
        $r
        (1 + $r)
        ($r / $r.sum())
        $r.detach()
        (2 if $r.requires_grad else 3)
        {peeks} (2 if $r.sum() > 8 else 3)
        ---
        ---
        <$v>
        $r.requires_grad_(not $r.requires_grad)
        $r.data = array($d)
        $r.data.mul_(2)
    """),
    "layer": kind(r"""
        {module} linear($d)
        {module} linear($d)
        {module} nn.Sequential(linear($d), nn.ReLU())
        {module} class $H(nn.Module):\n def __init__(self):\n  super().__init__()\n  self.weight = nn.Parameter(array($d))\n  self.register_buffer("shift", array($d))\n def forward(self, x):\n  return x * (1 + self.weight) + (self.shift if self.training else 1) ==> $H()
        ---
        sum(weight.sum() for weight in $r.parameters())
        ---
        y = y + $r(x)
        y = y + $r(x)
        y = y + $r(x)
        ---
        <$v>
        $r.train(not $r.training)
        $r.load_state_dict({key: value + 1 for key, value in $r.state_dict().items()})
        $r.register_forward_hook(lambda module, args, result: result * 2)
        $r.requires_grad_(False)
    """),
}

# These need no variable.
STATEMENTS = pieces(r"""
    y = y + x * k
    {types} y = y + x * (2 if type(k) is int else 3)
    {types} y = y + x * (2 if isinstance(k, float) else 3)
    {types} y = y + x * (2 if isinstance(x, Array) else 3)
    {types} y = y + x * (2 if type(x * 2) is Array else 3)
    {types numpy} y = y + x * (2 if x.dtype.kind == "f" else 3)
    {types numpy} y = y + x * (2 if isinstance(x.dtype, np.dtype) else 3)
    {types numpy} y = y + x * (2 if isinstance(x.sum(), np.floating) else 3)
    {writes reruns} c = xp.ones(3)\ny = y + x * c\nc *= 2\ny = y + x * c
    {writes reruns} c = array($d)\nview = c[1:]\ny = y + x * c\nview[0] = 7\ny = y + x * c
    {writes reruns} c = array($d)\nfor index in range(2):\n c[index] = 7\n y = y + x * c
    {writes} x += 1
    {reruns} y = y + x * (random.random() + 1)
    {reruns numpy} y = y + x * np.random.uniform(1, 2, 3)
    {reruns torch} y = y + x * xp.rand(3)
""")
CHANGES = pieces(r"""
    x = array($d)
    x = array($d, dtype=xp.float64)
    x = array($d, $d).reshape(2, 3)
    {writes} x[..., 0] = $d0
    k = $c
    k = $c
""")
