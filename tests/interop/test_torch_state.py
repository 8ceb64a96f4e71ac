"""What torch knows of its tensors stays true, whichever way they come in."""

import operator

import numpy as np
import pytest

import lanefuse as lf

from ..support.rigs import require_module
from ..support.running import each_of_five, traced

pytestmark = pytest.mark.filterwarnings(
    "ignore::DeprecationWarning", "ignore::FutureWarning"
)


@pytest.fixture
def torch():
    module = require_module("torch")
    module.compiler.reset()
    return module


def executing(t):
    with lf.trace() as handle:
        lf.store(t, 1)
    return handle.execute


def calling(function, *args, **kwargs):
    return lambda: function(*args, **kwargs)


# Each takes a torch tensor, and gives a function that writes it.
WRITES = {
    "argument": lambda t: calling(lf.fuse(lambda t: t.__iadd__(1)), t),
    "out": lambda t: calling(lf.fuse(lambda x: x + 1), t.new_ones(2), out=t),
    "store": lambda t: calling(lf.store, t, 1),
    "in place": lambda t: calling(lf.clamp_, t, 0, 1),
    "shared": lambda t: calling(lf.asarray(t).__iadd__, 1.0),
    "shared view": lambda t: calling(lf.asarray(t)[1:].__iadd__, 1.0),
    "captured": lambda t: calling(lf.fuse(lambda x: lf.store(t, x)), np.ones(2)),
    "captured +=": lambda t: calling(
        lf.fuse(lambda x: operator.iadd(t, x)), np.ones(2)
    ),
    "trace": lambda t: calling(traced, lf.store, t, 1),
    "handle": executing,
}


@pytest.mark.parametrize("way", WRITES)
def test_torch_is_told_of_every_write(torch, way):
    weight, t = torch.ones(2, requires_grad=True), torch.ones(2)
    write, alike = WRITES[way](t), lf.ones(2)
    for _ in each_of_five:
        alike += 1.0  # so that there is a script for this layout
        loss = (weight * t).sum()
        write()
        with pytest.raises(RuntimeError, match="modified by an inplace operation"):
            loss.backward()


def test_a_returned_view_shares_its_version_and_reading_changes_none(torch):
    weight, t = torch.ones(2, requires_grad=True), torch.ones(2)
    loss = (weight * t).sum()
    view, _ = lf.fuse(lambda t: (t[1:], t + 1))(t)
    loss.backward(retain_graph=True)
    view += 1
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        loss.backward()


@pytest.mark.parametrize("way", [each for each in WRITES if each != "handle"])
def test_a_tensor_that_is_read_through_a_copy_is_never_written(torch, way):
    negated = torch.tensor([1j, 2j]).conj().imag
    assert negated.is_neg() and lf.add(negated, 1).tolist() == [0, -1]
    write = WRITES[way](negated)
    for _ in each_of_five:
        with pytest.raises(ValueError, match="negated or conjugated lazily"):
            write()


@pytest.mark.parametrize("use", [lambda w: w, lambda w: w[:], lambda w: w * 1])
def test_a_captured_parameter_is_followed_once_grad_mode_is_on(torch, use):
    weight, t = torch.nn.Parameter(torch.ones(2)), np.ones(2, np.float32)
    function = lf.fuse(lambda t: t * use(weight))
    for calls in (1, 5):
        with torch.no_grad():
            assert [function(t).tolist() for _ in range(calls)] == [[1, 1]] * calls
        assert function(t).requires_grad


def test_a_handle_refuses_a_tensor_that_has_come_to_need_a_gradient(torch):
    weight = torch.ones(2)
    with lf.trace() as handle:
        _kept = lf.add(weight, 1)
    weight.requires_grad_()
    with pytest.raises(TypeError, match="pass a gradient on"):
        handle.execute()


def test_a_tangent_is_never_dropped(torch):
    forward = torch.autograd.forward_ad
    compiled = torch.compile(lambda t: t.sin() * 2 + 1, backend="lanefuse")
    for function in (lf.sin, lf.fuse(lf.sin), lf.sum, lf.asarray, compiled):
        for _ in each_of_five:
            function(torch.ones(2))
        with forward.dual_level():
            function(torch.ones(2))
            with pytest.raises(TypeError, match="forward-mode"):
                function(forward.make_dual(torch.ones(2), torch.ones(2)))


@pytest.mark.filterwarnings("ignore")
def test_torchs_other_transforms_are_refused(torch):
    with pytest.raises(TypeError, match="vmap"):
        torch.vmap(lf.sin)(torch.ones(2, 3))
    with pytest.raises(TypeError, match="jit.trace"):
        torch.jit.trace(lambda t: lf.sin(t) + t, torch.ones(2))


@pytest.mark.parametrize(
    "read",
    [
        lambda t: lf.add(t, 1),
        lambda t: lf.sum(t, 0),
        lambda t: repr(lf.asarray(t)),
        lambda t: traced(lf.add, t, 1),
        lambda t: lf.reshape(t, (1, 2)),
        lambda t: lf.fuse(lambda x: x * t)(np.ones(2)),
        lf.fuse(lambda t: (t[1:], t * 2)),
    ],
)
def test_reading_leaves_a_tensor_resizable(torch, read):
    t = torch.ones(2)
    for _ in each_of_five:
        read(t)
    assert t.resize_(8).shape == (8,)


def test_a_shared_tensor_follows_its_storage(torch):
    t = torch.ones(2)
    shared = lf.asarray(t)
    twice = lf.fuse(lambda x: x * shared)
    for size in (2, 2, 2, 2, 100_000):
        t.resize_(size).fill_(size)
        assert (shared + 0).tolist() == twice(np.ones(2)).tolist() == [size] * 2
    t.untyped_storage().resize_(0)
    for use in (shared.__neg__, lambda: twice(np.ones(2))):
        with pytest.raises(ValueError, match="shrunk"):
            use()


def test_a_captured_tensor_may_be_given_other_memory(torch):
    weight, x = torch.ones(3), np.ones(1, np.float32)
    function = lf.fuse(lambda x: x * weight)
    for size in (3, 1, 50_000, 2):
        weight.data = torch.full([size], float(size))
        for _ in each_of_five:
            assert function(x).tolist() == [size] * size


@pytest.mark.parametrize("dtype", ["bfloat16", "float16", "int8", "int32"])
def test_the_backend_rounds_and_wraps_operands_as_eager_torch_does(torch, dtype):
    def function(t, lone, whole):
        t = t.abs()
        numbers = 0.1, 0.3, 257, 2049, 2**31, lone, whole
        ways = operator.eq, operator.lt, operator.add, operator.mul, operator.truediv
        return [
            way(*pair) for way in ways for it in numbers for pair in [(t, it), (it, t)]
        ]

    values = torch.tensor([0.1, 0.3, 1, 44, 257, 2049, 3.3, 7.7, 19.1])
    inputs = values.to(getattr(torch, dtype)), torch.tensor(0.1), torch.tensor(257)
    before = lf.cache_stats()
    results = torch.compile(function, backend="lanefuse", fullgraph=True)(*inputs)
    assert lf.cache_stats() != before
    torch.testing.assert_close(
        results, function(*inputs), rtol=0, atol=0, equal_nan=True
    )


def test_torchs_dtypes_and_functions_work_or_are_named(torch):
    functional, t = torch.nn.functional, torch.tensor([-1.0, 2.0])
    assert lf.ones(1, torch.int8).astype(torch.float32).dtype is lf.float32
    fused = lf.fuse(lambda x: torch.tanh(functional.silu(x)) * t + t * x)
    torch.testing.assert_close(fused(t), fused.__wrapped__(t))
    assert fused.explain(t).startswith("1 launch")
    assert (t - lf.ones(2)).tolist() == [-2, 1]
    with pytest.raises(TypeError, match="torch's sort: cannot take a lanefuse.Tensor"):
        lf.fuse(torch.sort)(t)
    with pytest.raises(AttributeError, match="every array is a lanefuse.Tensor"):
        lf.fuse(lambda x: x.no_such_method())(t)


def test_torch_hears_of_a_write_by_numpy(torch):
    weight, t = torch.ones(2, requires_grad=True), torch.ones(2)
    loss = (weight * t).sum()
    np.cumsum(np.ones(2, np.float32), out=lf.asarray(t))
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        loss.backward()


def test_a_returned_view_keeps_its_place_and_its_memory(torch):
    tail = lf.fuse(lambda x, *_: x[1:])
    for _ in each_of_five:
        t = torch.arange(6.0)
        views = tail(lf.asarray(t)[2:]), tail(t[2:], np.ones(1)), tail(tail(t[1:]))
        t.data = torch.zeros(1)
        assert [each.tolist() for each in views] == [[3, 4, 5]] * 3


@pytest.mark.parametrize("export", [np.from_dlpack, np.asarray, lf.Tensor.numpy])
def test_every_export_pins_the_storage(torch, export):
    t = torch.ones(2)
    _exported = export(lf.asarray(t))
    with pytest.raises(RuntimeError, match="not resizable"):
        t.resize_(100)


def test_a_lazily_negated_tensor_may_be_a_broadcast_one(torch):
    assert lf.add(torch.tensor([2j]).conj().imag.expand(2), 1).tolist() == [-1, -1]


@pytest.mark.parametrize(
    "name", ["iadd", "imod", "ifloordiv", "ior", "ipow", "ilshift", "itruediv"]
)
def test_in_place_operators_write_a_captured_tensor(torch, name):
    dtype = torch.float32 if name == "itruediv" else torch.int32
    t, expected, x = (torch.tensor(it, dtype=dtype) for it in ([7, 9], [7, 9], [2, 4]))
    results = []
    lf.fuse(lambda x: results.append(getattr(operator, name)(t, x)))(x)
    assert results[0] is t and t.equal(getattr(operator, name)(expected, x))


def test_torchs_functions_are_never_misread(torch):
    t, small = torch.tensor([4.0, 8]), torch.tensor([0, 100], dtype=torch.int8)
    assert (
        lf.fuse(lambda x: torch.softmax(x, 0, torch.float64))(t).dtype == torch.float64
    )
    assert torch.Tensor(lf.ones(2)).tolist() == [1, 1]
    for function in (
        lambda x: small < (x > 0).sum() * 500,
        lambda x: t.where(x > 5, -x),
        lambda x: small.masked_fill(x > 5, 0.5),
        lambda x: torch.sum(x, dtype=torch.int8),
    ):
        torch.testing.assert_close(lf.fuse(function)(t), function(t))
    with pytest.raises(RuntimeError, match="overflow"):
        torch.compile(lambda t: t.abs().clamp(0, 300), backend="lanefuse")(small)
