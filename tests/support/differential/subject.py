"""A program run op by op, which every mode that fuses the same ops must match bit for bit."""

import contextlib
import functools
import linecache
import re
from types import SimpleNamespace

import ml_dtypes
import numpy as np

import lanefuse as lf
from lanefuse.cli.accuracy import is_in_domain
from lanefuse.generated.ops import OPS
from lanefuse.runtime.arrays import interop

from ..oracle import assert_accurate, assert_same_bits
from ..running import put
from ..sameness import defined
from .namespaces import LANEFUSE, NUMPY
from .programs import compiled, is_moderate, scope_of, variables, widened
from .reference import FLOATS, Oracle, assert_close, values_of


class NotApplicable(Exception):
    pass


@contextlib.contextmanager
def running_a_kernel(is_expected=True):
    """At later sizes, a program's results may be empty."""
    before = lf.cache_stats()
    yield
    assert lf.cache_stats() != before or not is_expected, "no kernel ran"


class Subject:
    """A program, and what is known of its calls."""

    def __init__(self, program, keeps_subnormals=True):
        self.program, self._keeps_subnormals = program, keeps_subnormals
        self._files = set()
        self.function, self.loss = self.define(LANEFUSE)
        self.is_on_cpu = lf.default_device() == "cpu"
        _, in_numpy = self.define(NUMPY)
        self.calls = [call for call in program.calls if _works(in_numpy, call)]
        first_calls = {}
        for call in self.calls:
            first_calls.setdefault(call.shape, call)
        self.shapes = [*first_calls.values()]
        self.op_by_op = functools.cache(self._op_by_op)
        self.by_numpys_rules = functools.cache(self._by_numpys_rules)
        self.oracle = functools.cache(functools.partial(Oracle, self))
        self.gradients = functools.cache(self._gradients)

    def define(self, xp, wrap=lambda function: function):
        """The program's function, wrapped, and its loss."""
        loss = defined(self.program.text, "loss", xp=xp)
        self._files.add(loss.__code__.co_filename)
        loss.__globals__["f"] = function = wrap(loss.__globals__["f"])
        return function, loss

    def close(self):
        for file in self._files:
            del linecache.cache[file]

    def oracles(self):
        oracles = [*map(self.oracle, self.shapes)] if self.program.is_smooth else []
        if not (oracles := [oracle for oracle in oracles if oracle.is_steady]):
            raise NotApplicable
        return oracles

    def check_bits(self, function, calls, kind=lambda tensor: tensor):
        for call in calls:
            is_narrow_numpy = kind is np.asarray and not self.program.is_smooth
            expected = (self.by_numpys_rules if is_narrow_numpy else self.op_by_op)(
                call
            )
            *arrays, s, p = call.arguments(put)
            arguments = [*map(kind, arrays), s, p]
            with running_a_kernel(call is self.calls[0]):
                values = values_of(function(*arguments), arguments)
            for actual, wanted in zip(values, expected, strict=True):
                assert_same_bits(actual, wanted)

    def check_gradients(self, gradient, calls):
        for call in calls:
            call = call._replace(overlaps=False)
            found = gradient(*call.arguments(put))
            for actual, expected in zip(found, self.gradients(call), strict=True):
                assert_same_bits(actual, expected)

    def _gradients(self, call):
        gradients = lf.grad(self.loss, FLOATS)(*call.arguments(put))
        if self.program.is_smooth and (oracle := self.oracle(call)).is_steady:
            oracle.check_gradients(gradients)
        return gradients

    def _op_by_op(self, call):
        """NumPy starts each statement from lanefuse's values, so that errors do not add up."""
        xp = SimpleNamespace(**vars(LANEFUSE) | {"op": self._judged_op})
        ours = scope_of(arguments := call.arguments(put), xp)
        theirs = scope_of(call.arguments(widened), NUMPY)
        results = {f"v10{at}": text for at, text in enumerate(self.program.results)}
        for statement in *self.program.statements, *map(" = ".join, results.items()):
            _step(statement, ours, theirs)
        return values_of(map(ours.get, results), arguments)

    def _by_numpys_rules(self, call):
        """The values of an explicit trace on NumPy's arrays. NumPy itself judges their dtypes."""
        *arrays, s, p = arguments = call.arguments()
        with lf.trace():
            results = self.function(*map(interop.as_tensor, arrays), s, p)
        values = values_of(results, arguments)
        if "bfloat16" not in f"{self.program.text} {call.dtypes}":
            unfused = self.function(*(arguments := call.arguments()))
            expected = values_of(unfused, arguments)
            assert [x.dtype for x in values] == [x.dtype for x in expected]
        return values

    def _judged_op(self, name, attrs, *operands):
        op, result = OPS[name], LANEFUSE.op(name, attrs, *operands)
        given = [x.numpy() if isinstance(x, lf.Tensor) else x for x in operands]
        is_inside = np.array(True)
        for parameter, operand in zip(op.parameters, given, strict=True):
            if operand is not None:
                is_inside = is_inside & is_in_domain(parameter, operand)
        is_inside = is_inside.all(-1, keepdims=True) if op.reduces else is_inside
        assert_accurate(op, given, result, attrs, is_inside, self._keeps_subnormals)
        return result


def _step(statement, ours, theirs):
    """Runs a statement in both scopes, and judges every variable."""
    named = {*re.findall(r"\w+", statement)}
    is_judged = "xp.op" not in statement and all(
        is_moderate(theirs[name]) for name in named.intersection(variables(theirs))
    )
    exec(compiled(statement), ours)
    exec(compiled(statement), theirs)
    dtypes = (ours[name].dtype.numpy for name in named.intersection(variables(ours)))
    tolerance = max(map(_tolerance, dtypes))
    values = {name: widened(ours[name].numpy()) for name in variables(ours)}
    for name, value in values.items():
        is_same = np.array_equal(value, theirs[name])
        if is_judged and not is_same and is_moderate(theirs[name]):
            assert_close(value, theirs[name], tolerance)
    for name, value in values.items():
        theirs[name][...] = value


def _works(function, call):
    try:
        function(*call.arguments(widened))
    except (ValueError, IndexError):
        return False
    return True


def _tolerance(dtype):
    """A few roundings to the dtype, and what a long sum loses in its lane type."""
    lane = np.float64 if dtype == np.float64 else np.float32
    return 8 * float(ml_dtypes.finfo(dtype).eps) + 512 * float(np.finfo(lane).eps)
