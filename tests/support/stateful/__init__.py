"""Random programs with state, each run plainly and under lanefuse.

A program's function reads and changes globals, cells, attributes, containers and arrays, and
its caller changes them between calls. After each call, the result and all the state must be
what plain NumPy or torch gives. A program of replayable parts must also stop running its body.
"""

import contextlib
import importlib
import linecache
import random
import re
import warnings

import numpy as np

import lanefuse as lf

from ..rigs import require_module
from .modes import MODES, unchanged
from .programs import Writer
from .snapshots import difference, is_torch, snapshot, walk

__all__ = ["MODES", "ROTATION", "check_program"]

# Most functions have their source, and most are under plain `fuse`.
ROTATION = [*MODES, *[name for name in MODES if "/" not in name] * 2, *["fuse"] * 3]
IMPORTED = "collections contextlib contextvars copy dataclasses functools itertools math operator random threading types weakref"
REPLAYED = "REPLAYED"

# What programs call has a source of its own, or none, as they do.
PRELUDE = """
def array(*values, dtype=xp.float32):
    return xp.asarray(values, dtype=dtype)

def linear(*values):
    layer = nn.Linear(3, 3)
    layer.weight = nn.Parameter(array(*values * 3).reshape(3, 3))
    layer.bias = nn.Parameter(array(*values))
    return layer
"""


def optimise(state):
    """A step uphill, which keeps every parameter positive."""
    import torch

    found = [value for path, value, first in walk(state) if path == first]
    parameters = [value for value in found if is_torch(value, "nn.Parameter")]
    if parameters:
        for parameter in parameters:
            if parameter.grad is not None:
                parameter.grad = parameter.grad.abs().clamp(0.5, 2).round()
        optimiser = torch.optim.SGD(parameters, lr=0.5, maximize=True)
        optimiser.step()
        optimiser.zero_grad()


def instantiate(code, mode, is_plain):
    """A new module of the program, with state of its own."""
    xp = require_module("torch" if "torch" in code.co_names else "numpy")
    module = {name: importlib.import_module(name) for name in IMPORTED.split()}
    module |= {"__name__": "program", "np": np, "runs": [], "REPLAYED": REPLAYED}
    module["wrap"] = mode.wrap_plainly if is_plain else mode.wrap
    module["detach"] = unchanged if is_plain or mode.wraps_methods else lf.stop_gradient
    random.seed(0)
    np.random.seed(0)
    if xp is np:
        module["Array"] = np.ndarray
    else:
        module |= {"Array": xp.Tensor, "nn": xp.nn, "optimise": optimise}
        xp.default_generator.manual_seed(0)
        if mode.has_modules:
            module["detach"] = lambda value: value.detach()
    exec(code, module)
    return module


def pull_back(pullback, y):
    return pullback(np.ones(y.shape, y.dtype))


def observe(code, mode, is_plain):
    """Runs the program, and yields a snapshot after each call. None stands for a refusal."""
    module = instantiate(code, mode, is_plain)
    results, pending = [], None
    for count, arguments in module["schedule"]():
        if pending:
            try:
                yield snapshot(late_gradient=pull_back(*pending))
            except (RuntimeError, TypeError, ValueError) as error:
                if not re.search("changed|written|modified", str(error)):
                    raise
                yield None
        for _ in range(1 if count == REPLAYED else count):
            module["runs"].clear()
            result = mode.invoke(module["call"], arguments)
            if mode.has_pullback:
                y, pullback = result
                pending = pullback, y
                result = y, pull_back(*pending)
            # A call must leave the one before's result alone.
            results = [result, *results[:1]]
            yield snapshot(
                results=results, arguments=arguments, state=module["state"]()
            )
            if count == REPLAYED and not is_plain:
                assert not module["runs"], "the body ran, and should have been replayed"


@contextlib.contextmanager
def compiled(text, has_source):
    header, rest = text.split("\n", 1)
    text = header + PRELUDE + rest
    file = f"<program {hash(text)}>"
    if has_source:
        linecache.cache[file] = len(text), None, text.splitlines(True), file
    try:
        yield compile(text, file, "exec")
    finally:
        linecache.cache.pop(file, None)


class Invalid(Exception):
    """The program fails without lanefuse, as when it writes floats into integers."""


def check_text(text, mode):
    with compiled(text, mode.has_source) as code:
        try:
            with warnings.catch_warnings(action="error"):
                expected = [*observe(code, mode, is_plain=True)]
        except Exception as error:
            raise Invalid from error
        observed = zip(observe(code, mode, is_plain=False), expected, strict=True)
        for index, (ours, theirs) in enumerate(observed, 1):
            found = ours and difference(ours, theirs, mode.leaves_tensors)
            assert not found, f"at observation {index}, {found}"


def check_program(seed, name):
    """Gives the program's text."""
    mode = MODES[name]
    for attempt in range(20):
        text = Writer(f"{seed} {attempt}", mode).program()
        try:
            check_text(text, mode)
        except Invalid:
            continue
        except Exception as error:
            # Unseen code may keep a tensor that needs a gradient, which then has no value.
            if name == "autograd/no_source" and "has no value" in str(error):
                return text
            error.add_note(f"seed {seed}, in mode {name}:\n{text}")
            raise
        return text
    raise Invalid(f"seed {seed} gives no program that runs")
