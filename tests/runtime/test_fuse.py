import collections
import copy
import dataclasses
import gc
import pickle
import weakref
from types import SimpleNamespace

import numpy as np
import pytest

import lanefuse as lf
from lanefuse.runtime.tracing.caches import MAX_SIGNATURES

from ..support.running import Counting


def floats(*values):
    return np.array(values, np.float32)


def test_callers_get_their_own_kind_back():
    function, array, tensor = lf.fuse(lambda a, b: a + b), floats(1), lf.ones(1)
    for call in (function, lf.add):
        assert type(call(array, array)) is np.ndarray
        assert type(call(array, 1.0)) is np.ndarray
        assert type(call(tensor, tensor)) is lf.Tensor
        assert type(call(array, tensor)) is lf.Tensor
    assert type(array + tensor) is lf.Tensor


def test_the_function_runs_once_for_each_signature():
    traces = []

    @lf.fuse
    def function(x, flip=False):
        traces.append(x.shape)
        return (-x if flip else x) / x.shape[0]

    hits = lf.cache_stats().hits
    for _ in range(3):
        assert function(floats(2, 4)).tolist() == [1, 2]
        assert function(floats(3, 3, 3), flip=True).tolist() == [-1] * 3
    assert traces == [(2,), (3,)]
    assert lf.cache_stats()["hits"] >= hits + 4


def test_it_remembers_a_bounded_number_of_signatures():
    function = lf.fuse(lambda x, s: x * s)
    function(floats(1), 0.5)
    with Counting() as counted:
        for number in range(2 * MAX_SIGNATURES):
            assert function(floats(1), number + 0.5)[0] == number + 0.5
    assert counted.compiles == 0 and len(function._cache.traces) == MAX_SIGNATURES


def test_equal_numbers_of_different_types_are_different_signatures():
    function, flags = lf.fuse(lambda x, s: x * s), np.array([True])
    assert [function(flags, one).dtype for one in (True, 1, 1.0)] == [
        bool,
        np.int64,
        np.float64,
    ]


def test_a_captured_array_is_read_on_every_call():
    weight, state = floats(1, 2), lf.zeros(2)

    @lf.fuse
    def function(x):
        state[...] += x
        return x * weight

    function(weight)
    weight[:] = 5
    assert function(floats(1, 1)).tolist() == [5, 5]
    assert state.numpy().tolist() == [2, 3]


def test_one_array_passed_twice_does_not_tie_the_arguments():
    function, x = lf.fuse(lambda a, b: a - b), floats(3)
    assert function(x, x)[0] == 0 and function(x, floats(1))[0] == 2


def test_containers_in_and_out():
    Pair = collections.namedtuple("Pair", "left right")

    @dataclasses.dataclass
    class Layer:
        weight: np.ndarray
        scale: float

        @lf.fuse
        def __call__(self, pair, *, extra):
            total = (pair.left + pair.right) * self.weight * self.scale
            return {
                "sum": Pair(total, total),
                "rest": [extra["x"][0], extra["x"][0][1:], "text", None],
            }

    layer = Layer(floats(2), 1.0)
    for scale in (1.0, 10.0, 10.0):
        layer.scale, x = scale, floats(7, 8)
        result = layer(Pair(floats(1), floats(2)), extra={"x": [x]})
        assert (
            result["sum"].left.tolist() == [6 * scale]
            and result["sum"].left is result["sum"].right
        )
        same, view, *constants = result["rest"]
        assert same is x and np.shares_memory(view, x) and constants == ["text", None]


def test_an_argument_that_cannot_be_hashed_is_traced_each_time():
    function, chosen = lf.fuse(lambda x, chosen: x * len(chosen)), {1}
    assert function(floats(1), chosen)[0] == 1
    chosen.add(2)
    assert function(floats(1), chosen)[0] == 2


def test_fused_functions_nest_into_one_launch():
    inner = lf.fuse(lambda x: x * 2)
    outer = lf.fuse(lambda x: inner(inner(x)) + inner(floats(1)))
    assert outer(floats(1, 2)).tolist() == [6, 10]
    assert outer.explain(floats(1, 2)).startswith("1 launch,")


def test_a_parameter_named_out_is_the_functions_own():
    assert lf.fuse(lambda x, out: x + out)(floats(1), out=floats(2))[0] == 3


def test_results_of_separate_calls_are_separate():
    function = lf.fuse(lambda x: x + 1)
    views = [function(floats(number, number))[1:] for number in range(5)]
    assert [view[0] for view in views] == [1, 2, 3, 4, 5]


def test_explain_and_source_run_nothing():
    @lf.fuse
    def function(x, g):
        x += 1
        return lf.rms_norm(x, g)

    x, g = np.zeros((4, 8), np.float32), np.ones(8, np.float32)
    with Counting() as counted:
        explanation, (source,) = function.explain(x, g), function.source(
            x, g, backend="llvm"
        )
    assert "2 passes, 160 bytes read, 256 bytes written" in explanation
    assert "define void @kernel" in source and [source] == function.source(x, g)
    assert (counted.compiles, counted.allocations, x.any()) == (0, 0, False)


def test_an_exception_in_the_function_writes_nothing():
    @lf.fuse
    def function(x):
        x += 1
        raise KeyError

    x = floats(0)
    with pytest.raises(KeyError):
        function(x)
    assert x[0] == 0


def test_a_dataclass_attribute_that_is_no_field_is_an_argument_too():
    @dataclasses.dataclass
    class Layer:
        weight: object
        unset: object = dataclasses.field(init=False)

        def __post_init__(self):
            self.bias = self.weight + 1

    function = lf.fuse(lambda x, layer: x * layer.weight + layer.bias)
    results = [function(np.float32([1]), Layer(np.float32([each]))) for each in (1, 10)]
    assert [each.item() for each in results] == [3, 21]


@pytest.mark.parametrize("dynamic", [False, True])
def test_an_argument_that_cannot_be_copied_is_left_as_it_is(dynamic):
    @dataclasses.dataclass
    class Settings:
        scale: float

        def __copy__(self):
            return self

    settings, x = Settings(2.0), np.float32([1.5])
    function = lf.fuse(
        lambda x, dtype, it: lf.cast(x * it.scale, dtype), dynamic=dynamic
    )
    assert function(x, lf.float16, settings).tobytes() == np.float16([3]).tobytes()
    assert (type(lf.float16.block_bytes), type(settings.scale)) == (int, float)


def test_an_empty_array_with_strides_of_0_is_not_taken_for_a_broadcast():
    x = np.ones((0, 4), np.float32).copy()
    assert lf.fuse(lambda x, y: x.__isub__(y) + 1)(x, np.ones(4, np.float32)).shape == (
        0,
        4,
    )


def test_an_array_made_by_each_call_is_not_shared_between_calls():
    @lf.fuse
    def accumulate(x):
        total = lf.asarray(np.zeros(1, np.float32))
        total += x
        return total * 2

    @lf.fuse
    def into_new(x):
        return lf.store(np.empty(1, np.float32), x * 2)

    for function in (accumulate, into_new):
        results = [function(np.float32([each])) for each in (1, 5, 7, 9)]
        assert [each.item() for each in results] == [2, 10, 14, 18]


def test_a_captured_array_that_is_written_is_traced_once():
    state, traces = np.zeros(1, np.float32), []

    @lf.fuse
    def accumulate(x):
        traces.append(x.shape)
        lf.store(state, x + state)

    for _ in range(5):
        accumulate(np.float32([1]))
    assert (state.item(), len(traces)) == (5, 1)


@lf.fuse
def doubled(x):
    return x * 2


def test_fused_functions_pickle_and_copy():
    doubled(np.float32([1]))
    assert pickle.loads(pickle.dumps(doubled)) is copy.deepcopy(doubled) is doubled
    assert pickle.loads(pickle.dumps(lf.fuse(lf.relu)))(np.float32([-1])).item() == 0


def test_a_fused_method_does_not_keep_its_instance_or_its_weights():
    class Layer:
        def __init__(self):
            self.weight = np.float32([3])

        @lf.fuse
        def forward(self, x):
            return x * self.weight

    layer = Layer()
    assert layer.forward(np.float32([2])).item() == 6
    references = weakref.ref(layer), weakref.ref(layer.weight)
    del layer
    gc.collect()
    assert [each() for each in references] == [None, None]


def test_a_result_in_an_unknown_container_is_refused():
    with pytest.raises(TypeError, match="not in a SimpleNamespace"):
        lf.fuse(lambda x: SimpleNamespace(y=x + 1))(np.float32([1]))


def test_an_input_made_inside_a_trace_is_read_again_by_execute():
    with lf.trace() as handle:
        x = lf.asarray([1.0, 2.0])
        y = x * 2
    x[...] = 10
    handle.execute()
    assert y.numpy().tolist() == [20, 20]


def test_an_argument_is_never_asked_for_an_attribute():
    class Config:
        def __getattr__(self, name):
            return {"scale": 3}[name]

    assert lf.fuse(lambda x, c: x * c.scale)(np.ones(1), Config())[0] == 3
