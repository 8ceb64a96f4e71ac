"""An array's class, dtype and flags mean what they did, or it is refused."""

import numpy as np
import pytest

import lanefuse as lf

from ..support.running import each_of_five

pytestmark = pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")


class Metres(np.ndarray):
    def __array_ufunc__(self, *args, **kwargs):
        return NotImplemented


class Plain(np.ndarray):
    pass


def test_a_subclass_with_operators_of_its_own_is_refused_where_they_would_apply():
    matrix, square = np.matrix([[1.0, 2], [3, 4]]), lf.fuse(lambda m: m * m)
    for _ in each_of_five:
        assert square(np.asarray(matrix).view(Plain)).tolist() == [[1, 4], [9, 16]]
        assert lf.multiply(matrix, matrix).tolist() == [[1, 4], [9, 16]]
        assert lf.sum(matrix, 0).tolist() == [4, 6]
        for call in (
            lambda: square(matrix),
            lambda: lf.fuse(lambda: square(matrix))(),
            lambda: lf.fuse(lambda x: x * matrix)(np.ones(2)),
            lambda: lf.ones(2) * matrix,
        ):
            with pytest.raises(TypeError, match="a matrix has its own"):
                call()


@pytest.mark.parametrize("call", [lf.exp, lf.fuse(lf.exp), lf.sum, lf.asarray])
def test_a_subclass_with_ufuncs_of_its_own_is_refused(call):
    with pytest.raises(TypeError, match="a Metres has its own __array_ufunc__"):
        call(np.ones(2).view(Metres))


@pytest.mark.parametrize(
    "use",
    [np.linalg.norm, np.asarray, np.cumsum, np.median, np.transpose, lf.Tensor.tolist],
)
def test_blocks_are_never_taken_for_numbers(use):
    blocks = lf.zeros((2, 32), lf.q4_0)
    with pytest.raises(TypeError, match="q4_0"):
        use(blocks)
    assert (np.shape(blocks), blocks.numpy().shape) == ((2, 32), (2, 18))


def test_a_write_by_numpy_reaches_a_tensor_on_another_device(other_device):
    there = lf.zeros(3, device=other_device)
    np.cumsum(np.ones(2, np.float32), out=there[1:])
    np.add.at(there, [0, 0], 4)
    assert there.tolist() == [8, 1, 2]


@pytest.mark.parametrize("kind", [np.asarray, lf.asarray])
@pytest.mark.parametrize("source", [lambda t: t, lambda t: t + 1])
def test_a_broadcast_view_stays_read_only(kind, source):
    function, x = lf.fuse(lambda t: lf.broadcast_to(source(t), (3, 2))), kind(
        np.ones(2)
    )
    for _ in each_of_five:
        assert not np.asarray(function(x)).flags.writeable


@pytest.mark.parametrize(
    ("is_writable", "copy"), [(True, None), (False, None), (True, True)]
)
def test_dlpack_is_writable_only_if_a_write_would_reach_the_array(is_writable, copy):
    class Exporter:
        def __dlpack__(self, **options):
            return array.__dlpack__(**options | {"copy": copy})

    array = np.ones(2)
    array.flags.writeable = is_writable
    shared = lf.from_dlpack(Exporter())
    if is_writable and not copy:
        shared += 1
        assert array.tolist() == [2, 2]
    else:
        with pytest.raises(ValueError, match="read-only"):
            shared += 1


@pytest.mark.parametrize(
    ("call", "start"),
    [
        (lambda t: t + 2**40, "add:"),
        (lambda t: 2**40 - t, "subtract:"),
        (lambda t: t.__imul__(0.5), "multiply:"),
        (lambda t: t.__setitem__(..., lf.ones(3)), "assignment:"),
        (lambda t: lf.full(2, 2**40, t.dtype), "full:"),
        (lambda t: t.astype(lf.q4_0), "astype:"),
        (lambda t: np.add(t, 1, out=lf.ones(3)), "out:"),
        (lambda t: lf.broadcast_to(t, (2, 2)).zero_(), "zero_:"),
        (lambda t: np.copyto(t, lf.ones(3)), "np.copyto:"),
        (lambda t: lf.store(t, lf.ones(3)), "store:"),
    ],
)
def test_an_error_names_what_was_written(call, start):
    for way in (call, lf.fuse(call)):
        with pytest.raises((TypeError, ValueError, OverflowError)) as raised:
            way(lf.ones(2, lf.int32))
        name, rest = str(raised.value).split(" ", 1)
        assert name == start and "store" not in rest and "scalar" not in rest
